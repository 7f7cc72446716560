// For programs that kept the original library in a folder beside them.
#pragma once

#include "../wb.h"

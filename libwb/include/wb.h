// The classic libwb interface, for programs written against it: C++11 and later, on top of the
// same library as the labs. docs/moving-from-libwb.md says what differs on purpose.
#pragma once

// Existing programs lean on these without including them.
#include <assert.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <ostream>
#include <sstream>
#include <string>
#include <vector>

#if defined(__unix__) || defined(__APPLE__)
#include <sys/stat.h>
#include <sys/types.h>
#include <unistd.h>
#endif

// NOLINTBEGIN(misc-unused-using-decls)
using std::cerr;
using std::cout;
using std::endl;
using std::exception;
using std::string;
using std::stringstream;
using std::vector;
// NOLINTEND(misc-unused-using-decls)

#include "wb/classic/arguments.h"
#include "wb/classic/basics.h"
#include "wb/classic/devices.h"
#include "wb/classic/files.h"
#include "wb/classic/image.h"
#include "wb/classic/messages.h"
#include "wb/classic/solution.h"

#include "fibonacci_sort.hpp"
#include "reference.hpp"

WB_PEER("serial loop", HostTerms{write_fibonacci_terms});

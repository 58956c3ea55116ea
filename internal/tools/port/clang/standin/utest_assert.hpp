#include "utest_helper.hpp"

// assert is a check like any other, whatever NDEBUG says.
#undef assert
#define assert(condition) utest_assert(!!(condition))

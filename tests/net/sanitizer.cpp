// The tests' HTTP server is a library that was built without ThreadSanitizer, which therefore
// cannot see how it guards its own static tables, and takes the first two requests for a race.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" __attribute__((visibility("default"))) const char* __tsan_default_suppressions() {
    return "called_from_lib:libcpp-httplib.so\n";
}

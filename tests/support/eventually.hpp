#pragma once

#include <chrono>
#include <thread>

namespace thorp::testing {

/// Waits for something that is sure to come. The limit only keeps a fault from hanging the tests.
template <class Condition> bool eventually(const Condition& condition) {
    for (int tries = 0; tries < 60000; ++tries) {
        if (condition()) {
            return true;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return false;
}

} // namespace thorp::testing

#include "base/system.hpp"

#include <algorithm>
#include <array>
#include <cfenv>
#include <chrono>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>
#include <random>
#include <string>
#include <thread>

#if defined(__x86_64__) || defined(_M_X64)
#define THORP_X86_64
#include <immintrin.h>
#endif

#if defined(__APPLE__)
#include <sys/sysctl.h>
#endif

#if defined(_WIN32)
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#elif defined(__linux__)
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

namespace thorp::system {
namespace {

#if defined(THORP_X86_64)
constexpr uint64_t standard_float_mode = 0x1F80; // Round to nearest, keep denormals, no traps.
uint64_t float_mode() { return _mm_getcsr(); }
void set_float_mode(uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
constexpr uint64_t standard_float_mode = 0;
uint64_t float_mode() {
    uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
void set_float_mode(uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode)); }
#else
constexpr uint64_t standard_float_mode = FE_TONEAREST;
uint64_t float_mode() { return static_cast<uint64_t>(std::fegetround()); }
void set_float_mode(uint64_t mode) { std::fesetround(static_cast<int>(mode)); }
#endif

} // namespace

int64_t now_nanoseconds() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
}

uint64_t random_bits() {
    std::random_device device;
    const uint64_t high = device();
    return high << 32U | device();
}

String user_secret() {
    std::array<char, 64> machine{};
#if defined(_WIN32)
    DWORD size = sizeof machine - 1;
    RegGetValueA(HKEY_LOCAL_MACHINE, "SOFTWARE\\Microsoft\\Cryptography", "MachineGuid",
                 RRF_RT_REG_SZ, nullptr, machine.data(), &size);
    std::array<char, 257> name{};
    size = sizeof name;
    GetUserNameA(name.data(), &size);
    const std::string user = name.data();
#elif defined(__linux__)
    std::ifstream("/proc/sys/kernel/random/boot_id").read(machine.data(), sizeof machine - 1);
    const std::string user = std::to_string(getuid());
#else
    const std::string user;
#endif
    const std::string secret = machine[0] != 0
                                   ? machine.data()
                                   : std::to_string(random_bits()) + std::to_string(random_bits());
    return String(secret + user);
}

void name_this_thread([[maybe_unused]] const char* name) {
#if defined(__linux__)
    std::array<char, 16> shortened{};
    std::copy_n(name, std::min(std::strlen(name), shortened.size() - 1), shortened.begin());
    pthread_setname_np(pthread_self(), shortened.data());
#endif
}

void lower_this_thread([[maybe_unused]] int steps) {
#if defined(_WIN32)
    SetThreadPriority(GetCurrentThread(), std::max(-steps, int{THREAD_PRIORITY_LOWEST}));
#elif defined(__linux__)
    // On Linux the nice value belongs to the thread.
    const auto thread = static_cast<id_t>(syscall(SYS_gettid)); // glibc 2.28 has no gettid().
    setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + steps);
#endif
}

bool read_file(std::string_view path, FunctionRef<bool(std::span<const uint8_t>)> take) {
    constexpr size_t piece_bytes = 65536;
    const std::filesystem::path name(std::u8string(path.begin(), path.end()));
    // A pipe or a device might never end.
    if (std::error_code unknown; !std::filesystem::is_regular_file(name, unknown)) {
        return false;
    }
    std::ifstream file(name, std::ios::binary);
    Bytes piece(piece_bytes);
    while (file.good()) {
        file.read(reinterpret_cast<char*>(piece.data()), piece_bytes);
        if (!take(std::span(piece).first(static_cast<size_t>(file.gcount())))) {
            return true;
        }
    }
    return file.eof() && !file.bad();
}

void prefer_large_pages([[maybe_unused]] void* block, [[maybe_unused]] size_t size) noexcept {
#if defined(MADV_HUGEPAGE)
    constexpr size_t large_page_bytes = size_t{2} << 20U;
    if (std::align(large_page_bytes, large_page_bytes, block, size) != nullptr) {
        madvise(block, size - size % large_page_bytes, MADV_HUGEPAGE); // A refusal does no harm.
    }
#endif
}

void relax() {
#if defined(THORP_X86_64)
    _mm_pause();
#else
    std::this_thread::yield();
#endif
}

FloatModeScope::FloatModeScope() noexcept : previous_(float_mode()) {
    set_float_mode(standard_float_mode);
}

FloatModeScope::~FloatModeScope() { set_float_mode(previous_); }

bool has_avx2() {
#if defined(THORP_X86_64) && defined(_MSC_VER)
    return IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE) != 0;
#elif defined(THORP_X86_64) && defined(__APPLE__)
    // Every Mac that has it has the three below as well.
    int is_present = 0;
    size_t size = sizeof is_present;
    return sysctlbyname("hw.optional.avx2_0", &is_present, &size, nullptr, 0) == 0 &&
           is_present != 0;
#elif defined(THORP_X86_64)
    // Highway's AVX2 target takes the other three for granted.
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("fma") && __builtin_cpu_supports("aes");
#else
    return false;
#endif
}

bool has_avx512() {
#if defined(THORP_X86_64) && !defined(_MSC_VER) && !defined(__APPLE__)
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
#else
    // Windows tells only of the foundation, and not of the other three. Hardly a Mac has it.
    return false;
#endif
}

} // namespace thorp::system

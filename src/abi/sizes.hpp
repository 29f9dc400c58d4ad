// The sizes of structs that cross the C boundary. A program passes the sizes that it was built
// with, so one that was built against other headers is refused before its structs are misread.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace thorp::abi {

/// No release has a struct this large, so a larger `struct_size` is whatever lay on the stack.
constexpr uint32_t largest_struct_bytes = 4096;

/// Why a struct is refused. It allocates nothing, since the three libraries allocate differently.
class Fault {
public:
    template <class... Parts> explicit Fault(Parts... parts) { (append(parts), ...); }

    [[nodiscard]] std::string_view text() const { return {text_.data(), size_}; }

private:
    void append(std::string_view part) {
        size_ += part.copy(text_.data() + size_, text_.size() - size_);
    }

    void append(size_t number) {
        char* const first = text_.data();
        size_ = static_cast<size_t>(std::to_chars(first + size_, first + text_.size(), number).ptr -
                                    first);
    }

    std::array<char, 256> text_{};
    size_t size_ = 0;
};

/// Such as "thorp_world_def". It is cut from this function's own signature, so that a new struct
/// needs no entry in a table.
template <class Struct> constexpr std::string_view name_of() {
#ifdef _MSC_VER
    const std::string_view signature = __FUNCSIG__;
#else
    const std::string_view signature = __PRETTY_FUNCTION__;
#endif
    const std::string_view rest = signature.substr(signature.find("thorp_"));
    return rest.substr(0, rest.find_first_of(";]>"));
}

/// The body of an `_init` function. Of a struct of another size it sets only `struct_size`, for
/// which the struct is refused when it is used.
template <class Struct> void initialise(Struct* target, uint32_t size, Struct values = {}) {
    if (target != nullptr && size >= sizeof values.struct_size) {
        values.struct_size = size;
        std::memcpy(target, &values, size == sizeof values ? size : sizeof values.struct_size);
    }
}

/// Nothing, if the caller's `Struct` is the size of ours.
template <class Struct> std::optional<Fault> fault_of_size(uint32_t size) {
    if (size == sizeof(Struct)) {
        return std::nullopt;
    }
    return Fault(name_of<Struct>(), " is given as ", size, " bytes, but has ", sizeof(Struct),
                 " in this library: rebuild the program against this library's headers");
}

/// Nothing, if an argument that leads with `struct_size` can be read or filled.
template <class Struct> std::optional<Fault> fault_of(const Struct* given, std::string_view name) {
    if (given == nullptr) {
        return Fault("'", name, "' is null");
    }
    if (given->struct_size == 0 || given->struct_size > largest_struct_bytes) {
        return Fault("'", name, "' was not filled by ", name_of<Struct>(), "_init");
    }
    return fault_of_size<Struct>(given->struct_size);
}

} // namespace thorp::abi

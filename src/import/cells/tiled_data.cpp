#include "import/cells/checked_cell.hpp"
#include "import/cells/tiled_syntax.hpp"
#include "import/json_fields.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

namespace thorp::import {
namespace {

constexpr size_t bytes_per_cell = 4;

std::vector<uint8_t> from_base64(std::string_view text) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::vector<uint8_t> bytes;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (const char letter : text) {
        if (std::string_view(" \t\r\n=").find(letter) != std::string_view::npos) {
            continue;
        }
        const size_t digit = digits.find(letter);
        if (digit == std::string_view::npos) {
            refuse("its data is not base64");
        }
        bits = bits << 6U | static_cast<uint32_t>(digit);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes.push_back(static_cast<uint8_t>(bits >> bit_count));
        }
    }
    return bytes;
}

/// False unless it fills `unpacked` exactly.
bool inflate_into(const std::vector<uint8_t>& packed, std::vector<uint8_t>& unpacked) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = unpacked.data();
    stream.avail_out = static_cast<uInt>(unpacked.size());
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) {
        throw std::bad_alloc();
    }
    const bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return is_whole;
}

std::vector<uint8_t> unpack(std::vector<uint8_t> packed, const std::string& compression,
                            size_t size) {
    if (compression.empty()) {
        return packed;
    }
    if (compression != "zlib" && compression != "gzip" && compression != "zstd") {
        refuse("its compression is '" + compression + "', and not zlib, gzip or zstd");
    }
    std::vector<uint8_t> bytes(size);
    if (compression == "zstd"
            ? ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) != size
            : !inflate_into(packed, bytes)) {
        refuse("its " + compression + " data is damaged, or not of the layer's size");
    }
    return bytes;
}

std::vector<uint32_t> from_csv(std::string_view text) {
    std::vector<uint32_t> cells;
    while (text.find_first_not_of(" \t\r\n") != std::string_view::npos) {
        const size_t comma = std::min(text.find(','), text.size());
        cells.push_back(checked_cell(parse_number(text.substr(0, comma), "a cell")));
        text.remove_prefix(std::min(comma + 1, text.size()));
    }
    return cells;
}

} // namespace

std::vector<uint32_t> decode_cells(const Json& layer, const Json& data, size_t count) {
    std::vector<uint32_t> cells;
    const std::string encoding = text_in(layer, "encoding");
    if (data.is_array()) {
        for (const Json& cell : data) {
            cells.push_back(checked_cell(cell.get<double>()));
        }
    } else if (encoding == "csv") {
        cells = from_csv(data.get_ref<const std::string&>());
    } else if (encoding == "base64") {
        const std::vector<uint8_t> bytes =
            unpack(from_base64(data.get_ref<const std::string&>()), text_in(layer, "compression"),
                   count * bytes_per_cell);
        cells.resize(bytes.size() / bytes_per_cell);
        for (size_t index = 0; index < cells.size() * bytes_per_cell; ++index) {
            cells[index / bytes_per_cell] |= uint32_t{bytes[index]}
                                             << (8 * (index % bytes_per_cell));
        }
    } else {
        refuse("its encoding is '" + encoding + "', and not csv or base64");
    }
    if (cells.size() != count) {
        refuse("it has " + std::to_string(cells.size()) + " cells, but should have " +
               std::to_string(count));
    }
    return cells;
}

} // namespace thorp::import

#pragma once

#include "base/sparse.hpp"
#include "sim/content/translation.hpp"

namespace thorp {

/// How much of each good a household has laid in. A town's first few goods need no allocation.
class Larder {
public:
    [[nodiscard]] float of(uint32_t good) const {
        if (good < few) {
            return first_[good];
        }
        return good - few < rest_->size() ? (*rest_)[good - few] : 0;
    }

    [[nodiscard]] float& operator[](uint32_t good) {
        if (good < few) {
            return first_[good];
        }
        Vector<float>& rest = rest_.edit();
        rest.resize(std::max<size_t>(rest.size(), good - few + 1));
        return rest[good - few];
    }

    [[nodiscard]] Larder translated(const RowMap& goods) const {
        Larder after;
        for (uint32_t good = 0; good < goods.rows.size(); ++good) {
            if (of(good) > 0 && !goods.drops(good)) {
                after[goods(good)] = of(good);
            }
        }
        return after;
    }

    friend void describe(Archive& archive, Larder& larder, const Vector<GoodRule>& goods) {
        for (uint32_t good = 0; good < goods.size(); ++good) {
            float units = larder.of(good);
            archive.field(goods[good].key, units, {0, far_away});
            if (units != larder.of(good)) {
                larder[good] = units;
            }
        }
    }

private:
    static constexpr uint32_t few = 8;

    std::array<float, few> first_{};
    Sparse<Vector<float>> rest_;
};

} // namespace thorp

#pragma once

#include "base/jobs.hpp"
#include "sim/life/growth/growth.hpp"
#include "sim/life/routine/prefetcher.hpp"
#include "sim/life/society/news.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/protocol/clock.hpp"

namespace thorp {

/// Once a day everyone takes stock of their life. It is done as they come to choose, so that it
/// costs no visit of its own.
class Reviews {
public:
    Reviews(const Clock& clock, Jobs& jobs, People& people, Opinions& opinions,
            const Prefetcher& prefetcher, News& news, Growth& growth,
            const Circumstances& circumstances, Offices& offices, Courses& courses)
        : clock_(clock), jobs_(jobs), people_(people), opinions_(opinions), prefetcher_(prefetcher),
          news_(news), growth_(growth), circumstances_(circumstances), offices_(offices),
          courses_(courses) {}

    /// For those who are about to choose. Some may be dead afterwards.
    void review_the_due(std::span<const uint32_t> choosing);

private:
    void reflect();
    void heed(uint32_t slot, bool is_new_day);

    const Clock& clock_;
    Jobs& jobs_;
    People& people_;
    Opinions& opinions_;
    const Prefetcher& prefetcher_;
    News& news_;
    Growth& growth_;
    const Circumstances& circumstances_;
    Offices& offices_;
    Courses& courses_;
    Vector<uint32_t> due_;
    Vector<Opinions::NewFavourites> new_favourites_;
};

} // namespace thorp

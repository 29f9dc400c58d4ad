#include "base/instruments.hpp"

#include "base/context.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace thorp {
namespace {

constexpr size_t max_recent_spans = 16384;

} // namespace

void MessageQueue::push(const LogStyle& style, std::string_view text) {
    text = shortened(text, max_message_bytes);
    std::array<uint8_t, sizeof style + max_message_bytes> record{};
    std::memcpy(record.data(), &style, sizeof style);
    std::copy(text.begin(), text.end(), record.begin() + sizeof style);
    static_cast<void>(ring_.push({record.data(), sizeof style + text.size()}));
}

void MessageQueue::drain(FunctionRef<void(const LogStyle&, std::string_view)> take) {
    for (std::span<const uint8_t> record = ring_.front(); !record.empty(); record = ring_.front()) {
        LogStyle style;
        std::memcpy(&style, record.data(), sizeof style);
        take(style, {reinterpret_cast<const char*>(record.data()) + sizeof style,
                     record.size() - sizeof style});
        ring_.pop();
    }
}

Profile::Report Profile::report(bool with_recent) const {
    const std::scoped_lock lock(mutex_);
    return with_recent ? report_ : Report{report_.busy_ns, report_.totals, {}};
}

void Profile::add(const Span& span) {
    const std::scoped_lock lock(mutex_);
    if (depth_ == 0) {
        report_.busy_ns += span.length_ns;
    } else if (depth_ == 1) {
        Vector<Span>& totals = report_.totals;
        const auto same = std::find_if(totals.begin(), totals.end(), [&](const Span& total) {
            return std::strcmp(total.name, span.name) == 0;
        });
        (same != totals.end() ? *same : totals.emplace_back(Span{span.name})).length_ns +=
            span.length_ns;
    }
    if (report_.recent.size() < max_recent_spans) {
        report_.recent.push_back(span);
    } else {
        report_.recent[oldest_++ % max_recent_spans] = span;
    }
}

ProfileScope::ProfileScope(const char* name) noexcept {
    ThreadContext* context = ThreadContext::current();
    if (context != nullptr && context->profile().enabled_.load(std::memory_order_relaxed)) {
        profile_ = &context->profile();
        ++profile_->depth_;
        span_ = {name, system::now_nanoseconds()};
    }
}

ProfileScope::~ProfileScope() {
    if (profile_ == nullptr) {
        return;
    }
    span_.length_ns = system::now_nanoseconds() - span_.start_ns;
    --profile_->depth_;
    try {
        profile_->add(span_);
    } catch (const std::exception&) {
        profile_->set_enabled(false); // Out of memory. The town matters more than its profile.
    }
}

void log_message(const LogStyle& style, std::string_view text) {
    if (ThreadContext* context = ThreadContext::current()) {
        context->messages().push(style, text);
    }
}

} // namespace thorp

// Questions need the read window, which may mean waiting for a tick. So the window's thread never
// asks one: it leaves them with a thread of their own, and shows the last answer meanwhile.
#pragma once

#include "common/failure.hpp"

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <thread>

namespace testbed {

using Clock = std::chrono::steady_clock;

class Asker {
public:
    explicit Asker(thorp::World& world) : world_(world), thread_([this] { serve(); }) {}
    ~Asker();
    Asker(const Asker&) = delete;
    Asker& operator=(const Asker&) = delete;

    template <class Question> auto ask(Question question) {
        auto task = std::make_shared<
            std::packaged_task<std::invoke_result_t<Question, thorp::Reader&>(thorp::Reader&)>>(
            std::move(question));
        auto answer = task->get_future();
        const std::scoped_lock lock(mutex_);
        questions_.emplace_back([task](thorp::Reader& reader) { (*task)(reader); });
        changed_.notify_one();
        return answer;
    }

private:
    void serve();

    thorp::World& world_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::function<void(thorp::Reader&)>> questions_;
    bool stopping_ = false;
    std::thread thread_;
};

/// The latest answer to a question that is asked over and over.
template <class Value> class Answer {
public:
    /// Call it each frame. The question must own all that it uses. True if a new answer has come.
    template <class Question>
    bool refresh(Asker& asker, int interval_milliseconds, Question question) {
        const bool has_come = pending_.valid() && pending_.wait_for(std::chrono::seconds(0)) ==
                                                      std::future_status::ready;
        if (has_come) {
            value_ = pending_.get();
        }
        if (!pending_.valid() && Clock::now() >= next_) {
            next_ = Clock::now() + std::chrono::milliseconds(interval_milliseconds);
            pending_ = asker.ask(std::move(question));
        }
        return has_come;
    }

    const Value& operator*() const { return value_; }
    const Value* operator->() const { return &value_; }

private:
    Value value_{};
    std::future<Value> pending_;
    Clock::time_point next_;
};

} // namespace testbed

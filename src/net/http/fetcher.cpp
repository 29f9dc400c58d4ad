#include "net/http/fetcher.hpp"

#include "net/http/address.hpp"

namespace thorp::net {
namespace {

constexpr int most_redirects = 5;

void check_status(long status) {
    if (status != http_ok) {
        throw Failure(status == http_not_found ? THORP_ERROR_NOT_FOUND : THORP_ERROR_FAILED,
                      "the server answered " + std::to_string(status));
    }
}

void check_hash(const std::string& found, const std::string& wanted) {
    if (found != wanted) {
        throw Failure(THORP_ERROR_BAD_INPUT,
                      "the file does not match its hash: what came has the SHA-256 " + found);
    }
}

} // namespace

Fetcher::Fetcher(const FetcherSettings& settings)
    : folder_url_(checked_folder_url(settings.folder_url)),
      connections_(settings.connection, settings.transfers) {
    if (!settings.cache_folder.empty()) {
        cache_ = std::make_unique<CacheFolder>(settings.cache_folder, settings.cache_bytes);
    }
}

void Fetcher::fetch(std::string_view path, const std::string& digest, Sink& sink) {
    const std::string url = url_inside(folder_url_, path);
    const CacheKey key{digest.empty() ? digest_of(url) : digest, digest.empty()};
    const std::unique_ptr<CacheReader> cached = find_sound(key, sink);
    if (!cached) {
        download(key, {url, {}, sink, [&](std::string_view piece) { sink.write(piece); }});
    } else if (!key.is_of_url || !refresh(url, key, cached->validators(), sink)) {
        cache_->mark_used(key);
        cached->send(sink);
        ++cache_hits_;
    }
}

void Fetcher::count(thorp_http_counts& counts) const {
    counts.requests = requests_;
    counts.bytes_downloaded = bytes_downloaded_;
    counts.cache_hits = cache_hits_;
    counts.damaged_cache_files = damaged_cache_files_;
    counts.cache_bytes = cache_ ? cache_->bytes() : 0;
}

std::unique_ptr<CacheReader> Fetcher::find_sound(const CacheKey& key, Sink& sink) {
    auto reader = cache_ ? std::make_unique<CacheReader>(*cache_, key) : nullptr;
    if (!reader || !reader->exists()) {
        return nullptr;
    }
    if (!reader->verify(sink)) {
        reader.reset(); // Windows removes no open file.
        cache_->remove(key);
        ++damaged_cache_files_;
    }
    return reader;
}

bool Fetcher::refresh(const std::string& url, const CacheKey& key, const Validators& known,
                      Sink& sink) {
    // It is held back until it is whole, since the old version cannot follow the start of a new.
    std::string latest;
    const auto hold_back = [&](std::string_view piece) {
        sink.expect(latest.size() + piece.size());
        sink.poll();
        latest += piece;
    };
    try {
        if (!download(key, {url, known, sink, hold_back})) {
            return false;
        }
    } catch (const Stopped&) {
        throw;
    } catch (const Failure&) {
        return false;
    }
    sink.write(latest);
    return true;
}

bool Fetcher::download(const CacheKey& key, Request request) {
    const auto copy = cache_ ? std::make_unique<CacheWriter>(*cache_, key) : nullptr;
    Hasher hasher;
    const auto take = [&](std::string_view piece) {
        bytes_downloaded_ += piece.size();
        request.take(piece);
        hasher.add(piece);
        if (copy) {
            copy->append(piece);
        }
    };
    const Answer answer = follow({std::move(request.url), request.known, request.sink, take});
    if (answer.status == http_not_modified && !request.known.empty()) {
        return false;
    }
    check_status(answer.status);
    if (!key.is_of_url) {
        check_hash(hasher.finish(), key.digest);
    }
    if (copy) {
        copy->commit(answer.validators);
    }
    return true;
}

// libcurl can follow redirects itself, but would allow http to https and back to http.
Answer Fetcher::follow(Request request) {
    const ConnectionPool::Loan connection = connections_.borrow(request.sink);
    for (int redirects = 0; redirects <= most_redirects; ++redirects) {
        ++requests_;
        Answer answer = connection->get(request);
        if (answer.redirect.empty() || answer.status == http_not_modified) {
            return answer;
        }
        if (!may_redirect(request.url, answer.redirect)) {
            throw Failure(THORP_ERROR_FAILED,
                          "a redirect was refused: it leaves https, or is not to http or https");
        }
        request.url = std::move(answer.redirect);
    }
    throw Failure(THORP_ERROR_FAILED,
                  "there were more than " + std::to_string(most_redirects) + " redirects");
}

} // namespace thorp::net

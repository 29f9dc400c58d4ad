// Serves a pack from memory on the loopback address, slowly or badly if asked.
#pragma once

#include <httplib.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>

namespace support {

struct Fault {
    enum class Kind : uint8_t {
        none,
        status,      ///< Answers `status`, with a short page.
        redirect,    ///< To `location`.
        cut,         ///< Sends half of the body, and hangs up.
        wrong_bytes, ///< Sends the right number of them.
        stall,       ///< Sends nothing until `clear_faults`.
        stall_midway,
        no_length ///< Sends the body in chunks, without saying how long it is.
    };
    static constexpr uint64_t always = UINT64_MAX;

    Kind kind = Kind::none;
    uint64_t times = always;
    int status = 503;
    std::string location{};
};

struct ServerCounts {
    uint64_t requests = 0;
    uint64_t body_bytes = 0; ///< Of files; counted before they are sent.
    uint64_t connections = 0;
};

/// Any thread may use it. Destroy its clients first: cpp-httplib waits for open connections.
class PackServer {
public:
    /// By their paths in the pack, with no leading slash.
    using Files = std::map<std::string, std::string>;

    explicit PackServer(const Files& files = {})
        : PackServer(files, std::make_unique<httplib::Server>(), "http") {}

#ifdef CPPHTTPLIB_OPENSSL_SUPPORT
    PackServer(const Files& files, X509* certificate, EVP_PKEY* key)
        : PackServer(files, std::make_unique<httplib::SSLServer>(certificate, key), "https") {}
#endif

    ~PackServer() {
        stop();
        if (placeholder_ != INVALID_SOCKET) {
            ::close(placeholder_);
        }
    }
    PackServer(const PackServer&) = delete;
    PackServer& operator=(const PackServer&) = delete;

    /// Of the pack's folder, with its last slash.
    [[nodiscard]] const std::string& url() const { return url_; }

    /// With an `encoding`, the bytes are encoded already, and are labelled so.
    void put(const std::string& path, std::string bytes, const std::string& encoding = "") {
        const std::string tag = '"' + std::to_string(std::hash<std::string>()(bytes)) + '"';
        const std::scoped_lock lock(mutex_);
        files_[path] = std::make_shared<File>(File{std::move(bytes), tag, "", encoding});
    }

    /// The file gets this Last-Modified, and no ETag.
    void put_dated(const std::string& path, std::string bytes, const std::string& date) {
        const std::scoped_lock lock(mutex_);
        files_[path] = std::make_shared<File>(File{std::move(bytes), "", date});
    }

    /// Before each answer.
    void set_delay(std::chrono::microseconds delay) {
        const std::scoped_lock lock(mutex_);
        delay_ = delay;
    }

    void inject(const std::string& path, Fault fault) {
        const std::scoped_lock lock(mutex_);
        faults_[path] = std::move(fault);
    }

    /// Also ends the stalls that have begun.
    void clear_faults() {
        const std::scoped_lock lock(mutex_);
        faults_.clear();
        ++clearings_;
        cleared_.notify_all();
    }

    /// Stops for good, but keeps the port, so that no other program answers in its place. Call it
    /// at most once.
    void refuse_connections() {
        sockaddr_storage storage{};
        auto* address = reinterpret_cast<sockaddr*>(&storage);
        socklen_t size = sizeof storage;
        ::getsockname(socket_, address, &size);
        stop();
        placeholder_ = ::socket(AF_INET, SOCK_STREAM, 0);
        if (placeholder_ == INVALID_SOCKET || !allow_rebinding(placeholder_) ||
            ::bind(placeholder_, address, size) != 0) {
            throw std::runtime_error("the pack server lost its port");
        }
    }

    [[nodiscard]] ServerCounts counts() const {
        const std::scoped_lock lock(mutex_);
        return counts_;
    }

private:
    static constexpr const char* host = "127.0.0.1";
    static constexpr const char* folder = "/pack/";
    static constexpr const char* content_type = "application/octet-stream";
    /// Each open connection holds a thread, and one thorp_http may keep 64.
    static constexpr int thread_count = 72;

    struct File {
        std::string bytes;
        std::string tag;
        std::string date;
        std::string encoding{};
    };

    /// What one request is to get.
    struct Plan {
        std::shared_ptr<const File> file;
        Fault fault;
        std::chrono::microseconds delay{};
        uint64_t clearings = 0;
    };

    PackServer(const Files& files, std::unique_ptr<httplib::Server> server,
               const std::string& scheme)
        : server_(std::move(server)) {
        for (const auto& [path, bytes] : files) {
            put(path, bytes);
        }
        server_->new_task_queue = [] { return new httplib::ThreadPool(thread_count); };
        server_->set_tcp_nodelay(true);
        server_->set_keep_alive_max_count(SIZE_MAX);
        server_->set_pre_routing_handler([this](const auto& request, auto& response) {
            answer(request, response);
            return httplib::Server::HandlerResponse::Handled;
        });
        start();
        url_ = scheme + "://" + host + ":" + std::to_string(port_) + folder;
    }

    void start() {
        // This also replaces the default options, which let other programs share the port.
        server_->set_socket_options([this](socket_t socket) {
            socket_ = socket;
            allow_rebinding(socket);
        });
        port_ = server_->bind_to_any_port(host);
        // cpp-httplib queues only five new connections, and one that is dropped waits a second.
        if (port_ < 0 || ::listen(socket_, thread_count) != 0) {
            throw std::runtime_error("the pack server could not listen on the loopback address");
        }
        listener_ = std::thread([this] { server_->listen_after_bind(); });
        while (!server_->is_running()) { // Until then it would not notice `stop`.
            std::this_thread::yield();
        }
    }

    void stop() {
        if (listener_.joinable()) {
            clear_faults();
            server_->stop();
            listener_.join();
        }
    }

    /// Closed connections would otherwise hold the port for a minute.
    static bool allow_rebinding(socket_t socket) {
        const int on = 1;
        return ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0;
    }

    Plan admit(const httplib::Request& request) {
        const std::string path = request.path.starts_with(folder)
                                     ? request.path.substr(std::string_view(folder).size())
                                     : "";
        const std::scoped_lock lock(mutex_);
        ++counts_.requests;
        client_ports_.insert(request.remote_port);
        counts_.connections = client_ports_.size();
        Plan plan{files_.contains(path) ? files_.at(path) : nullptr, {}, delay_, clearings_};
        if (faults_.contains(path) && faults_.at(path).times > 0) {
            plan.fault = faults_.at(path);
            --faults_.at(path).times;
        }
        return plan;
    }

    void stall(const Plan& plan) {
        std::unique_lock lock(mutex_);
        cleared_.wait(lock, [&] { return clearings_ != plan.clearings; });
    }

    static bool is_known(const File& file, const httplib::Request& request) {
        return file.tag.empty() ? request.get_header_value("If-Modified-Since") == file.date
                                : request.get_header_value("If-None-Match") == file.tag;
    }

    void answer(const httplib::Request& request, httplib::Response& response) {
        const Plan plan = admit(request);
        std::this_thread::sleep_for(plan.delay);
        if (plan.fault.kind == Fault::Kind::stall) {
            stall(plan);
        }
        if (plan.fault.kind == Fault::Kind::redirect) {
            response.set_redirect(plan.fault.location);
        } else if (plan.fault.kind == Fault::Kind::status || !plan.file) {
            response.status = plan.fault.kind == Fault::Kind::status ? plan.fault.status : 404;
            response.set_content("This is an error page.", content_type);
        } else {
            const File& file = *plan.file;
            response.set_header(file.tag.empty() ? "Last-Modified" : "ETag", file.tag + file.date);
            if (!file.encoding.empty()) {
                response.set_header("Content-Encoding", file.encoding);
            }
            response.status = is_known(file, request) ? 304 : 200;
            if (response.status == 200) {
                send_body(plan, response);
            }
        }
    }

    void send_body(const Plan& plan, httplib::Response& response) {
        const std::string& bytes = plan.file->bytes;
        const Fault::Kind kind = plan.fault.kind;
        if (kind == Fault::Kind::cut || kind == Fault::Kind::stall_midway) {
            send_half(plan, response);
            return;
        }
        count_body(bytes.size());
        if (kind == Fault::Kind::no_length) {
            response.set_chunked_content_provider(
                content_type, [file = plan.file](size_t /*offset*/, httplib::DataSink& sink) {
                    sink.write(file->bytes.data(), file->bytes.size());
                    sink.done();
                    return true;
                });
            return;
        }
        response.set_content(bytes, content_type);
        if (kind == Fault::Kind::wrong_bytes && !bytes.empty()) {
            response.body[bytes.size() / 2] ^= 1;
        }
    }

    void send_half(const Plan& plan, httplib::Response& response) {
        count_body(plan.file->bytes.size() / 2);
        response.set_content_provider(
            plan.file->bytes.size(), content_type,
            [this, plan](size_t /*offset*/, size_t /*length*/, httplib::DataSink& sink) {
                sink.write(plan.file->bytes.data(), plan.file->bytes.size() / 2);
                if (plan.fault.kind == Fault::Kind::stall_midway) {
                    stall(plan);
                }
                return false;
            });
    }

    void count_body(uint64_t bytes) {
        const std::scoped_lock lock(mutex_);
        counts_.body_bytes += bytes;
    }

    std::unique_ptr<httplib::Server> server_;
    socket_t socket_ = INVALID_SOCKET;
    socket_t placeholder_ = INVALID_SOCKET;
    int port_ = 0;
    std::string url_;
    std::thread listener_;

    mutable std::mutex mutex_; // For all below.
    std::condition_variable cleared_;
    std::map<std::string, std::shared_ptr<const File>> files_;
    std::map<std::string, Fault> faults_;
    std::chrono::microseconds delay_{};
    uint64_t clearings_ = 0;
    std::set<int> client_ports_;
    ServerCounts counts_;
};

} // namespace support

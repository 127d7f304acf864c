#include "games/battlesnake/serve/web_server.h"

#include <nlohmann/json.hpp>

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <thread>

#include "games/battlesnake/serve/connection.h"
#include "os/network.h"
#include "runtime/error.h"
#include "runtime/json.h"
#include "runtime/text.h"

namespace agon::battlesnake::serve {
namespace {

constexpr std::size_t body_limit_bytes = mebibyte;
constexpr std::size_t head_limit_bytes = std::size_t{64} * 1024;
constexpr int connection_limit = 1'024;

// Of the request that this thread has in hand. What follows a refused one cannot be read.
thread_local bool was_refused = false;

void refuse(httplib::Response& response, int status, std::string_view reason) {
  response.status = status;
  response.set_content(Json{{"error", printable(reason)}}.dump(), "application/json");
}

void refuse_as_too_large(httplib::Response& response) {
  refuse(response, 413, fmt::format("a request may be {} MiB long.", body_limit_bytes / mebibyte));
}

std::optional<Route> route_of(std::string_view path) {
  if (path.ends_with("/move")) return Route::move;
  if (path.ends_with("/start")) return Route::start;
  if (path.ends_with("/end")) return Route::end;
  return std::nullopt;
}

// Returns whether the request's head alone was reason to refuse it.
bool refuse_by_head(const httplib::Request& request, httplib::Response& response) {
  const std::string length = request.get_header_value("Content-Length");
  if (std::strtoull(length.c_str(), nullptr, 10) > body_limit_bytes) {
    refuse_as_too_large(response);
  } else if (request.method == "GET" || request.method == "HEAD") {
    return false;
  } else if (request.method != "POST" || !route_of(request.path)) {
    refuse(response, 404, "the requests are GET /, and POST /start, /move and /end.");
  } else if (request.is_multipart_form_data()) {
    refuse(response, 415, "the body must be JSON.");
  } else if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) {
    refuse(response, 411, "the request has no Content-Length.");
  }
  return response.status >= 400;
}

// With a pool of threads, connections that are merely kept open could make a move wait.
class ThreadEach final : public httplib::TaskQueue {
 public:
  ThreadEach(std::atomic<int>& running, std::atomic<bool>& stopping)
      : running_(running), stopping_(stopping) {}

  // This is void in older versions of the library, and bool in newer ones.
  using Accepted = decltype(std::declval<TaskQueue&>().enqueue({}));

  Accepted enqueue(std::function<void()> work) override {
    ++running_;
    const auto run = [&running = running_, task = std::move(work)] {
      task();
      --running;
    };
    try {
      std::thread(run).detach();
    } catch (const std::system_error&) {
      // Counted as over the limit, the connection is only closed.
      running_ += connection_limit;
      run();
      running_ -= connection_limit;
    }
    return static_cast<Accepted>(true);
  }

  void shutdown() override {
    stopping_ = true;
    while (running_ > 0) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }

 private:
  std::atomic<int>& running_;
  std::atomic<bool>& stopping_;
};

}  // namespace

class WebServer::Listener final : httplib::Server {
 public:
  Listener(ServedGames& games, std::string info, const std::string& host, int port)
      : games_(games), info_(std::move(info)) {
    configure();
    errno = 0;
    port_ = port == 0 ? bind_to_any_port(host) : (bind_to_port(host, port) ? port : -1);
    if (port_ < 0) {
      throw machine_failed("cannot listen on {} at port {}: {}. Choose another --host or --port.",
                           excerpt(host), port, errno == 0 ? "no such host" : std::strerror(errno));
    }
    // The library's backlog of 5 would make a burst of games wait a second to connect.
    lengthen_backlog(svr_sock_);
    thread_ = std::jthread([this] { listen_after_bind(); });
    // Until then, it cannot be stopped.
    while (!is_running() && !stopping_) std::this_thread::yield();
  }

  ~Listener() override { stop(); }

  [[nodiscard]] int port() const { return port_; }
  [[nodiscard]] bool listens() const { return !stopping_; }

 private:
  void configure() {
    using httplib::Request;
    using httplib::Response;
    new_task_queue = [this] { return new ThreadEach(connections_, stopping_); };
    set_tcp_nodelay(true);
    // The library's own option would let two servers share a port unnoticed.
    set_socket_options(reuse_address);
    set_expect_100_continue_handler([](const Request& request, Response& response) {
      return refuse_by_head(request, response) ? response.status : 100;
    });
    set_pre_routing_handler([this](const Request& request, Response& response) {
      if (refuse_by_head(request, response)) return HandlerResponse::Handled;
      if (request.method == "POST") return HandlerResponse::Unhandled;
      response.set_content(info_, "application/json");
      return HandlerResponse::Handled;
    });
    Post("/[^]*", [this](const Request& request, Response& response,
                         const httplib::ContentReader& read) { post(request, response, read); });
    set_post_routing_handler([](const Request& /*request*/, Response& response) {
      was_refused = response.status >= 400;
      response.headers.erase("Keep-Alive");
      if (was_refused && !response.has_header("Connection"))
        response.set_header("Connection", "close");
    });
  }

  void post(const httplib::Request& request, httplib::Response& response,
            const httplib::ContentReader& read) {
    const Clock::time_point received = Clock::now();
    std::string body;
    const bool whole = read([&](const char* bytes, std::size_t size) {
      return body.append(bytes, size).size() <= body_limit_bytes;
    });
    if (body.size() > body_limit_bytes) return refuse_as_too_large(response);
    if (!whole) return refuse(response, 400, "the body is not all there.");
    try {
      const Route route = *route_of(request.path);
      const Move move = games_.answer(route, body, received);
      response.set_content(
          route == Route::move ? fmt::format(R"({{"move":"{}"}})", name_of(move)) : "{}",
          "application/json");
    } catch (const Error& error) {
      report(fmt::format("A request is refused: {}", error.what()));
      refuse(response, 400, error.what());
    }
  }

  bool process_and_close_socket(socket_t socket) override {
    Connection connection(socket, head_limit_bytes + body_limit_bytes, stopping_);
    if (connections_ > connection_limit) return false;
    // Compressing a reply of a few bytes takes longer than all the rest.
    const auto answer_plainly = [](httplib::Request& request) {
      request.headers.erase("Accept-Encoding");
      request.ranges.clear();
    };
    was_refused = false;
    for (bool closed = false; !closed && !was_refused && connection.await_request();) {
#ifdef CPPHTTPLIB_VERSION_NUM
      const bool answered = process_request(connection, "", 0, "", 0, /*close_connection=*/false,
                                            closed, answer_plainly);
#else
      const bool answered =
          process_request(connection, /*close_connection=*/false, closed, answer_plainly);
#endif
      if (!connection.flush() || !answered) return false;
    }
    if (was_refused) connection.drain();
    return true;
  }

  ServedGames& games_;
  std::string info_;
  int port_ = 0;
  std::atomic<int> connections_ = 0;
  std::atomic<bool> stopping_ = false;
  std::jthread thread_;
};

WebServer::WebServer(ServedGames& games, std::string info, const std::string& host, int port)
    : listener_(std::make_unique<Listener>(games, std::move(info), host, port)) {}

WebServer::~WebServer() = default;

int WebServer::port() const { return listener_->port(); }

bool WebServer::listens() const { return listener_->listens(); }

}  // namespace agon::battlesnake::serve

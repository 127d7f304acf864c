#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace agon::battlesnake::http {

class RunningServer;

inline constexpr std::size_t reply_limit_bytes = std::size_t{1} << 20;

struct Response {
  long status = 0;  // 0 if no whole reply came
  std::string body;
  std::string failure;  // why none came
  bool late = false;
  bool untrusted = false;           // the server's certificate was refused
  std::chrono::nanoseconds time{};  // from request to reply
  int latency_ms = 0;

  // A proxy answers with a status of 500 or more for a server that is gone.
  [[nodiscard]] bool down() const { return status == 0 || status >= 500; }
};

// One request after another, each with its reply. It holds no descriptor, so it survives a fork.
class Call {
 public:
  explicit Call(bool bypass_proxy);
  Call(const Call&) = delete;

  // From now on it calls a server that agon started, which also keeps its time. May be null.
  void attach(RunningServer* server);
  [[nodiscard]] RunningServer* server() const { return server_; }

  // These only prepare the request. Its body must stay as it is until the reply is in.
  void get(const std::string& url);
  void post(const std::string& url, std::string_view body);

  [[nodiscard]] const Response& reply() const { return reply_; }

 private:
  friend class Client;

  void configure();
  int open_socket() noexcept;
  void tell_server();
  void finish(int code);

  std::unique_ptr<void, void (*)(void*)> handle_;
  bool bypass_proxy_;
  RunningServer* server_ = nullptr;
  std::exception_ptr error_;  // from within libcurl
  std::int64_t bytes_sent_ = 0;
  std::optional<int> result_;  // libcurl's, once it is done
  Response reply_;
};

// Makes calls side by side, and keeps their connections for the next ones.
class Client {
 public:
  // Returns once each call has its reply or its failure. `limit` is for those with no server
  // attached.
  void perform(std::span<Call* const> calls, std::chrono::milliseconds limit);

  // Closes every connection.
  void hang_up() { multi_.reset(); }

 private:
  struct Cleanup {
    void operator()(void* multi) const;
  };

  void open();
  void exchange(std::span<Call* const> waiting) const;
  void wait(std::span<Call* const> waiting, std::chrono::milliseconds limit_left) const;
  void acknowledge_at_once() const;

  std::unique_ptr<void, Cleanup> multi_;
};

}  // namespace agon::battlesnake::http

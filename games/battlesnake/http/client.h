#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string>

namespace agon::battlesnake::http {

inline constexpr std::size_t reply_limit_bytes = std::size_t{1} << 20;

struct Response {
  long status = 0;  // 0 if no whole reply came
  std::string body;
  std::string failure;  // why none came
  bool late = false;
  bool untrusted = false;  // the server's certificate was refused
  int latency_ms = 0;
};

// One request after another, each with its reply. It holds no descriptor, so it survives a fork.
class Call {
 public:
  explicit Call(bool bypass_proxy);
  Call(const Call&) = delete;

  // These only prepare the request. Its body must stay as it is until the reply is in.
  void get(const std::string& url);
  void post(const std::string& url, std::string_view body);

  [[nodiscard]] const Response& reply() const { return reply_; }

 private:
  friend class Client;

  void configure();
  void finish(int code);

  std::unique_ptr<void, void (*)(void*)> handle_;
  bool bypass_proxy_;
  Response reply_;
};

// Makes calls side by side, and keeps their connections for the next ones.
class Client {
 public:
  // Returns once each call has its reply or its failure.
  void perform(std::span<Call* const> calls, std::chrono::milliseconds limit);

  // Closes every connection.
  void hang_up() { multi_.reset(); }

 private:
  struct Cleanup {
    void operator()(void* multi) const;
  };

  void open();
  void acknowledge_at_once() const;

  std::unique_ptr<void, Cleanup> multi_;
};

}  // namespace agon::battlesnake::http

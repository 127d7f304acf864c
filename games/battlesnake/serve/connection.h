#pragma once

#include <httplib.h>

#include <atomic>
#include <string>

#include "os/waiting.h"

namespace agon::battlesnake::serve {

// A client's socket, as cpp-httplib reads and writes it. The library's own stream would let a
// request's headers grow without end and take for ever. This one gives each request so many bytes
// and seconds, and sends each reply in one piece.
class Connection final : public httplib::Stream {
 public:
  // Takes the socket over. No wait goes on for long once `stopping` is set.
  Connection(int socket, std::size_t request_bytes, const std::atomic<bool>& stopping)
      : socket_(socket), request_bytes_(request_bytes), stopping_(stopping) {}

  // Returns false if the client hangs up or stays silent.
  bool await_request();
  bool flush();
  // Lets the client read a refusal. Closing at once would reset the connection while it sends.
  void drain();

  ssize_t read(char* bytes, std::size_t size) override;
  ssize_t write(const char* bytes, std::size_t size) override;
  [[nodiscard]] bool is_readable() const override { return true; }
#ifdef CPPHTTPLIB_VERSION_NUM  // which Debian 12's lacks
  [[nodiscard]] bool wait_readable() const override { return true; }
  [[nodiscard]] bool wait_writable() const override { return true; }
  [[nodiscard]] time_t duration() const override { return 0; }
#else
  [[nodiscard]] bool is_writable() const override { return true; }
#endif
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  [[nodiscard]] socket_t socket() const override { return socket_.get(); }

 private:
  bool receive();

  Descriptor socket_;
  std::size_t request_bytes_;
  const std::atomic<bool>& stopping_;
  Clock::time_point deadline_;
  std::size_t bytes_left_ = 0;
  std::string received_;
  std::string_view unread_;  // the end of `received_`
  std::string unsent_;
};

}  // namespace agon::battlesnake::serve

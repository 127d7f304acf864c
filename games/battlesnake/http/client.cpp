#include "games/battlesnake/http/client.h"

#include <curl/curl.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "games/battlesnake/http/running_server.h"
#include "os/network.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "sim/core/containers.h"
#include "sim/core/seats.h"

namespace agon::battlesnake::http {
namespace {

std::chrono::milliseconds time_since(Clock::time_point then) {
  return std::chrono::floor<std::chrono::milliseconds>(Clock::now() - then);
}

void set(CURL* handle, CURLoption option, auto value) { curl_easy_setopt(handle, option, value); }

long number_of(CURL* handle, CURLINFO what) {
  long number = 0;
  curl_easy_getinfo(handle, what, &number);
  return number;
}

// A header without a value keeps libcurl from sending its own.
curl_slist* common_headers() {
  return curl_slist_append(curl_slist_append(nullptr, "Accept:"), "Expect:");
}

std::size_t keep_body(char* bytes, std::size_t /*one*/, std::size_t count, void* body) {
  auto& text = *static_cast<std::string*>(body);
  if (text.size() + count > reply_limit_bytes) return 0;
  text.append(bytes, count);
  return count;
}

}  // namespace

Call::Call(bool bypass_proxy)
    : handle_(curl_easy_init(), curl_easy_cleanup), bypass_proxy_(bypass_proxy) {
  if (!handle_) throw std::bad_alloc();
  configure();
}

void Call::configure() {
  CURL* handle = handle_.get();
  set(handle, CURLOPT_NOSIGNAL, 1L);
  set(handle, CURLOPT_HTTP_VERSION, long{CURL_HTTP_VERSION_1_1});
  set(handle, CURLOPT_USERAGENT, "agon");
  set(handle, CURLOPT_ACCEPT_ENCODING, "gzip");
  set(handle, CURLOPT_FOLLOWLOCATION, 1L);
  set(handle, CURLOPT_MAXREDIRS, 10L);
  set(handle, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
  set(handle, CURLOPT_WRITEFUNCTION, keep_body);
  set(handle, CURLOPT_WRITEDATA, &reply_.body);
  // Only if it has no folder of certificates does libcurl keep its file of them loaded. Loading
  // takes 20 ms, which would count against each move of a server that closes its connections.
  set(handle, CURLOPT_CAPATH, static_cast<const char*>(nullptr));
  if (const char* file = std::getenv("SSL_CERT_FILE"); file != nullptr && *file != '\0')
    set(handle, CURLOPT_CAINFO, file);
  if (bypass_proxy_) set(handle, CURLOPT_NOPROXY, "*");
  if (server_ == nullptr || server_->network() == nullptr) return;
  // A redirect could make agon look up a name, or use its connection to another server.
  set(handle, CURLOPT_FOLLOWLOCATION, 0L);
  set(handle, CURLOPT_OPENSOCKETDATA, this);
  set(
      handle, CURLOPT_OPENSOCKETFUNCTION, +[](void* call, curlsocktype, curl_sockaddr*) {
        return static_cast<Call*>(call)->open_socket();
      });
}

int Call::open_socket() noexcept {
  try {
    return server_->network()->open_socket();
  } catch (...) {
    error_ = std::current_exception();
    return CURL_SOCKET_BAD;
  }
}

void Call::attach(RunningServer* server) {
  server_ = server;
  curl_easy_reset(handle_.get());
  configure();
}

void Call::tell_server() {
  curl_off_t body_bytes = 0;
  curl_easy_getinfo(handle_.get(), CURLINFO_SIZE_UPLOAD_T, &body_bytes);
  const std::int64_t sent = number_of(handle_.get(), CURLINFO_REQUEST_SIZE) + body_bytes;
  if (std::exchange(bytes_sent_, sent) != sent) server_->note_sending();
  if (result_) server_->note_reply();
}

void Call::get(const std::string& url) {
  static curl_slist* const headers = common_headers();
  set(handle_.get(), CURLOPT_URL, url.c_str());
  set(handle_.get(), CURLOPT_HTTPHEADER, headers);
  set(handle_.get(), CURLOPT_HTTPGET, 1L);
}

void Call::post(const std::string& url, std::string_view body) {
  static curl_slist* const headers =
      curl_slist_append(common_headers(), "Content-Type: application/json");
  set(handle_.get(), CURLOPT_URL, url.c_str());
  set(handle_.get(), CURLOPT_HTTPHEADER, headers);
  set(handle_.get(), CURLOPT_POSTFIELDSIZE, static_cast<long>(body.size()));
  set(handle_.get(), CURLOPT_POSTFIELDS, body.data());
}

void Call::finish(int code) {
  if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
  CURL* handle = handle_.get();
  reply_.status = code == CURLE_OK ? number_of(handle, CURLINFO_RESPONSE_CODE) : 0;
  reply_.late = code == CURLE_OPERATION_TIMEDOUT;
  reply_.untrusted = code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE;
  if (code == CURLE_OK) {
    reply_.failure.clear();
  } else if (code == CURLE_WRITE_ERROR) {
    reply_.failure = "the reply is over " + counted(reply_limit_bytes, "byte", "bytes");
  } else if (code == CURLE_PEER_FAILED_VERIFICATION) {
    reply_.failure = "its certificate is not trusted, has expired or is for another host";
  } else if (code == CURLE_COULDNT_CONNECT) {
    const auto cause = static_cast<int>(number_of(handle, CURLINFO_OS_ERRNO));
    reply_.failure = cause == 0 ? "cannot connect" : std::strerror(cause);
  } else {
    reply_.failure = curl_easy_strerror(static_cast<CURLcode>(code));
  }
  // libcurl asks again if a kept connection turns out to be closed, but only five times in the
  // life of a handle. A reset starts that count anew.
  if (number_of(handle, CURLINFO_NUM_CONNECTS) == 0) return;
  curl_easy_reset(handle);
  configure();
}

void Client::Cleanup::operator()(void* multi) const { curl_multi_cleanup(multi); }

void Client::open() {
  multi_.reset(curl_multi_init());
  if (!multi_) throw std::bad_alloc();
  curl_multi_setopt(multi_.get(), CURLMOPT_MAXCONNECTS, long{seat_limit});
}

// A server that writes its headers and its body apart may hold the body back until the headers are
// acknowledged, which Linux would put off for 40 ms.
void Client::acknowledge_at_once() const {
  fd_set reading{};
  fd_set others{};
  int last = -1;
  curl_multi_fdset(multi_.get(), &reading, &others, &others, &last);
  for (int socket = 0; socket <= last; ++socket) {
    if (FD_ISSET(socket, &reading)) acknowledge_now(socket);
  }
}

void Client::exchange(std::span<Call* const> waiting) const {
  int count = 0;
  curl_multi_perform(multi_.get(), &count);
  const auto handle_of = [](const Call* call) { return call->handle_.get(); };
  while (const CURLMsg* done = curl_multi_info_read(multi_.get(), &count)) {
    (*std::ranges::find(waiting, done->easy_handle, handle_of))->result_ = done->data.result;
  }
  for (Call* call : waiting) {
    if (call->server_ != nullptr) call->tell_server();
  }
}

void Client::wait(std::span<Call* const> waiting, std::chrono::milliseconds limit_left) const {
  auto patience = std::chrono::ceil<std::chrono::milliseconds>(std::min<Duration>(
      RunningServer::next_inspection_of_any() - Clock::now(), idle_sample_interval));
  FixedVector<curl_waitfd, 2 * seat_limit> logs;
  bool partly_answered = false;
  for (const Call* call : waiting) {
    partly_answered = partly_answered || number_of(call->handle_.get(), CURLINFO_HEADER_SIZE) > 0;
    if (call->server_ == nullptr) {
      patience = std::min(patience, limit_left);
      continue;
    }
    const Process& process = call->server_->process();
    for (const int pipe : {process.output.get(), process.errors.get()})
      logs.push_back({.fd = pipe, .events = CURL_WAIT_POLLIN});
  }
  if (partly_answered) acknowledge_at_once();
  curl_multi_poll(multi_.get(), logs.begin(), logs.size(),
                  std::max(static_cast<int>(patience.count()), 0), nullptr);
}

void Client::perform(std::span<Call* const> calls, std::chrono::milliseconds limit) {
  if (!multi_) open();
  FixedVector<Call*, seat_limit> waiting;
  for (Call* call : calls) {
    call->reply_.body.clear();
    call->result_.reset();
    call->bytes_sent_ = 0;
    curl_multi_add_handle(multi_.get(), call->handle_.get());
    waiting.push_back(call);
  }
  const auto asked = Clock::now();
  std::chrono::milliseconds taken{};
  const auto finish_if_over = [&](Call* call) {
    const Fault* failure = call->server_ == nullptr ? nullptr : call->server_->failure();
    const bool late = call->server_ == nullptr && !call->result_ && taken >= limit;
    if (!call->result_ && failure == nullptr && !late) return false;
    curl_multi_remove_handle(multi_.get(), call->handle_.get());
    call->finish(failure != nullptr || late ? CURLE_OPERATION_TIMEDOUT : *call->result_);
    call->reply_.time = Clock::now() - asked;
    call->reply_.latency_ms = static_cast<int>(std::min(time_since(asked), limit).count());
    if (late) call->reply_.failure = fmt::format("no reply within {} ms", limit.count());
    if (failure != nullptr) {
      call->reply_.failure = "it " + failure->detail;
      call->reply_.late = failure->kind == FaultKind::timeout;
    }
    return true;
  };
  const auto attend = [&] {
    RunningServer::attend_all([&] { exchange(waiting); });
    waiting.erase_if(finish_if_over);
  };

  // The limit counts once the requests are out, and the clock is read before the sockets are. So no
  // reply is late only because this process had to wait for a core.
  attend();
  for (const auto began = Clock::now(); !waiting.empty(); attend()) {
    wait(waiting, limit - taken);
    taken = time_since(began);
  }
}

}  // namespace agon::battlesnake::http

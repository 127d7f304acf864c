#include "games/battlesnake/http/address.h"

#include <curl/curl.h>

#include <algorithm>
#include <cctype>
#include <memory>

#include "bots/redactor.h"
#include "os/network.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::battlesnake::http {
namespace {

std::string part_of(CURLU* url, CURLUPart part, unsigned flags = 0) {
  char* text = nullptr;
  curl_url_get(url, part, &text, flags);
  const std::unique_ptr<char, void (*)(void*)> owned(text, curl_free);
  return text == nullptr ? "" : text;
}

bool is_localhost(std::string_view host) {
  return host == "localhost" || host.ends_with(".localhost") || host == "127.0.0.1" ||
         host == "[::1]" || host == "0.0.0.0" || host == "[::]";
}

}  // namespace

Address::Address(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  if (const CURLUcode code = curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0)) {
    throw bad_input("'{}' is not a valid URL: {}. Write it like http://127.0.0.1:8000.",
                    excerpt(split_url({.spec = url}).shared), curl_url_strerror(code));
  }
  info_url = part_of(parsed.get(), CURLUPART_URL);

  std::string path = part_of(parsed.get(), CURLUPART_PATH);
  while (path.ends_with('/')) path.pop_back();
  const auto route = [&](const char* name) {
    curl_url_set(parsed.get(), CURLUPART_PATH, (path + name).c_str(), 0);
    return part_of(parsed.get(), CURLUPART_URL);
  };
  start_url = route("/start");
  move_url = route("/move");
  end_url = route("/end");

  std::string host = part_of(parsed.get(), CURLUPART_HOST);
  std::ranges::transform(host, host.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  const std::string port = ":" + part_of(parsed.get(), CURLUPART_PORT, CURLU_DEFAULT_PORT);
  origin = host + port;
  server = is_localhost(host) ? "localhost" + port : origin;
  label = (part_of(parsed.get(), CURLUPART_PORT).empty() ? host : origin) + path;
  loopback = is_localhost(host) || is_loopback_number(host);
}

}  // namespace agon::battlesnake::http

#pragma once

#include <curl/curl.h>

namespace agon::battlesnake::http {

// The functions of libcurl. The library is loaded on first use, because it and the thirty that it
// needs take longer to load than a match of built-in bots takes to play.
class Libcurl {
  struct Symbol {
    explicit Symbol(const char* name);

    template <class Function>
    operator Function*() const {
      return reinterpret_cast<Function*>(address);
    }

    void* address;
  };

 public:
  decltype(&curl_easy_cleanup) easy_cleanup = Symbol("curl_easy_cleanup");
  decltype(&curl_easy_getinfo) easy_getinfo = Symbol("curl_easy_getinfo");
  decltype(&curl_easy_init) easy_init = Symbol("curl_easy_init");
  decltype(&curl_easy_reset) easy_reset = Symbol("curl_easy_reset");
  decltype(&curl_easy_setopt) easy_setopt = Symbol("curl_easy_setopt");
  decltype(&curl_easy_strerror) easy_strerror = Symbol("curl_easy_strerror");
  decltype(&curl_free) free = Symbol("curl_free");
  decltype(&curl_multi_add_handle) multi_add_handle = Symbol("curl_multi_add_handle");
  decltype(&curl_multi_cleanup) multi_cleanup = Symbol("curl_multi_cleanup");
  decltype(&curl_multi_fdset) multi_fdset = Symbol("curl_multi_fdset");
  decltype(&curl_multi_info_read) multi_info_read = Symbol("curl_multi_info_read");
  decltype(&curl_multi_init) multi_init = Symbol("curl_multi_init");
  decltype(&curl_multi_perform) multi_perform = Symbol("curl_multi_perform");
  decltype(&curl_multi_poll) multi_poll = Symbol("curl_multi_poll");
  decltype(&curl_multi_remove_handle) multi_remove_handle = Symbol("curl_multi_remove_handle");
  decltype(&curl_multi_setopt) multi_setopt = Symbol("curl_multi_setopt");
  decltype(&curl_slist_append) slist_append = Symbol("curl_slist_append");
  decltype(&curl_url) url = Symbol("curl_url");
  decltype(&curl_url_cleanup) url_cleanup = Symbol("curl_url_cleanup");
  decltype(&curl_url_get) url_get = Symbol("curl_url_get");
  decltype(&curl_url_set) url_set = Symbol("curl_url_set");
  decltype(&curl_url_strerror) url_strerror = Symbol("curl_url_strerror");
};

// Throws an Error if libcurl is not installed.
const Libcurl& libcurl();

}  // namespace agon::battlesnake::http

#include "tournament/workers/wire.h"

namespace agon {
namespace {

struct Header {
  std::uint32_t size = 0;  // of the whole frame
  ExitCode code = ExitCode::done;
};

struct Sizer {
  std::size_t size = 0;

  void length(const auto& /*items*/) { size += sizeof(std::uint32_t); }
  void bytes(const void* /*data*/, std::size_t count) { size += count; }
};

struct Encoder {
  char* at;

  void length(const auto& items) {
    const auto count = static_cast<std::uint32_t>(items.size());
    bytes(&count, sizeof count);
  }
  void bytes(const void* data, std::size_t count) {
    std::memcpy(std::exchange(at, at + count), data, count);
  }
};

struct Decoder {
  const char* at;

  void length(auto& items) {
    std::uint32_t count = 0;
    bytes(&count, sizeof count);
    if constexpr (requires { items.resize(count); })
      items.resize(count);
    else
      items.resize_for_overwrite(static_cast<int>(count));
  }
  void bytes(void* data, std::size_t count) {
    std::memcpy(data, std::exchange(at, at + count), count);
  }
};

// Both ends are the same program, so values travel as their bytes.
void transfer(auto& coder, auto& record) {
  const auto values = [&](auto&... value) { (coder.bytes(&value, sizeof value), ...); };
  const auto list = [&](auto& items) {
    coder.length(items);
    if (!items.empty()) coder.bytes(&items[0], items.size() * sizeof items[0]);
  };
  values(record.number, record.seed, record.ticks, record.hash);
  list(record.bots);
  list(record.placings);
  list(record.fates);
  list(record.packed_actions);
  list(record.account);
  list(record.referee_log);
  coder.length(record.forfeits);
  for (auto& forfeit : record.forfeits) {
    values(forfeit.tick, forfeit.seat, forfeit.fault.kind);
    list(forfeit.fault.detail);
  }
  coder.length(record.notes);
  for (auto& notes : record.notes) {
    values(notes.seat, notes.missed_moves);
    list(notes.log);
    list(notes.log_parts);
    coder.length(notes.series);
    for (auto& series : notes.series) {
      list(series.name);
      list(series.samples);
    }
  }
}

Encoder open_frame(std::string& bytes, std::size_t payload, ExitCode code) {
  const Header header{static_cast<std::uint32_t>(sizeof(Header) + payload), code};
  bytes.resize(bytes.size() + header.size);
  Encoder encoder{&bytes[bytes.size() - header.size]};
  encoder.bytes(&header, sizeof header);
  return encoder;
}

}  // namespace

void append_frame(std::string& bytes, const MatchRecord& record) {
  Sizer sizer;
  transfer(sizer, record);
  Encoder encoder = open_frame(bytes, sizer.size, ExitCode::done);
  transfer(encoder, record);
}

void append_frame(std::string& bytes, const Error& error) {
  const std::string_view message = error.what();
  open_frame(bytes, message.size(), error.code()).bytes(message.data(), message.size());
}

bool take_frame(std::string_view& bytes, MatchRecord& record) {
  Header header;
  if (bytes.size() < sizeof header) return false;
  Decoder decoder{bytes.data()};
  decoder.bytes(&header, sizeof header);
  if (bytes.size() < header.size) return false;
  bytes.remove_prefix(header.size);
  if (header.code != ExitCode::done) throw Error(header.code, {decoder.at, bytes.data()});
  transfer(decoder, record);
  return true;
}

}  // namespace agon

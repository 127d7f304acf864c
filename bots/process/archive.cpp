#include "bots/process/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <clocale>
#include <fstream>
#include <map>
#include <memory>

#include "os/folder.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

namespace fs = std::filesystem;

// libarchive gives names in the thread's locale, and the default one has only ASCII.
class Utf8Locale {
 public:
  Utf8Locale() : previous_(uselocale(utf8())) {}
  Utf8Locale(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(previous_); }

 private:
  static locale_t utf8() {
    static auto* const locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return locale;
  }

  locale_t previous_;
};

// Writes the members of one archive into a folder. Two rules keep every write inside it: no
// member's path is absolute or goes up, and symbolic links are made last, once every folder on the
// way to any member exists as a real one. Sizes are counted as the bytes come out, since a header
// can lie about them.
class Unpacker {
 public:
  Unpacker(const Path& file, Path folder) : folder_(std::move(folder)) {
    if (!reader_) throw std::bad_alloc();
    for (const auto support : {archive_read_support_format_zip, archive_read_support_format_tar,
                               archive_read_support_format_7zip, archive_read_support_format_rar,
                               archive_read_support_format_rar5, archive_read_support_filter_gzip,
                               archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                               archive_read_support_filter_zstd}) {
      support(reader_.get());
    }
    if (archive_read_open_filename(reader_.get(), file.c_str(), block_.size()) != ARCHIVE_OK) {
      throw damaged();
    }
  }

  void unpack() {
    archive_entry* member = nullptr;
    for (int result = 0;
         (result = archive_read_next_header(reader_.get(), &member)) != ARCHIVE_EOF;) {
      if (result < ARCHIVE_WARN) throw damaged();
      unpack_member(member);
    }
    for (const auto& [path, target] : links_) create_symlink(target, path);
  }

 private:
  [[nodiscard]] Error damaged() const {
    const char* cause = archive_error_string(reader_.get());
    return bad_input("the archive cannot be read: {}. Pack it again, as a .zip or a .tar.gz.",
                     excerpt(trimmed(cause != nullptr ? cause : "it is damaged")));
  }

  void count(std::size_t entries, std::size_t bytes) {
    entries_ += entries;
    bytes_ += bytes;
    // Headers take time to unpack too, though they leave nothing on the disk.
    const auto stream_bytes = static_cast<std::size_t>(archive_filter_bytes(reader_.get(), 0));
    require_folder_fits(entries_, std::max(bytes_, stream_bytes / 2));
  }

  [[nodiscard]] Path path_of(const char* name) const {
    if (name == nullptr) throw damaged();
    const Path inside(name);
    if (inside.is_absolute() || std::ranges::count(inside, "..") > 0) {
      throw bad_input(
          "the archive holds '{}', which lies outside its folder. Pack the folder alone.",
          excerpt(name));
    }
    Path path = (folder_ / inside).lexically_normal();
    if (!path.has_filename()) path = path.parent_path();
    assert(lies_within(path, folder_));
    return path;
  }

  void make_folders(const Path& path) {
    Path made = folder_;
    for (const Path& part : path.lexically_relative(folder_)) {
      made /= part;
      if (create_directory(made)) count(1, 0);
    }
  }

  void unpack_member(archive_entry* member) {
    if (archive_entry_is_encrypted(member) != 0) {
      throw bad_input("the archive has a password. Pack it again without one.");
    }
    const Path path = path_of(archive_entry_pathname(member));
    const auto type = archive_entry_filetype(member);
    if (type == AE_IFDIR || path == folder_) {
      // A folder that is listed again makes nothing, but an endless list must end too.
      if (exists(path)) count(1, 0);
      make_folders(path);
      return;
    }
    make_folders(path.parent_path());
    count(1, 0);
    if (const char* twin = archive_entry_hardlink(member)) {
      const Path original = path_of(twin);
      count(0, file_size(original));
      if (original != path) copy_file(original, path, fs::copy_options::overwrite_existing);
    } else if (const char* target = archive_entry_symlink(member)) {
      links_[path] = target;
    } else if (type == AE_IFREG) {
      require_folder_fits(entries_, bytes_ + std::max<la_int64_t>(archive_entry_size(member), 0));
      write_member(path);
      const bool executable = (archive_entry_perm(member) & 0100) != 0;
      if (executable) permissions(path, fs::perms::owner_exec, fs::perm_options::add);
    }
  }

  void write_member(const Path& path) {
    std::ofstream file(path, std::ios::binary);
    for (la_ssize_t size = 0;
         file && (size = archive_read_data(reader_.get(), block_.data(), block_.size())) != 0;) {
      if (size < 0) throw damaged();
      count(0, size);
      file.write(block_.data(), size);
    }
    if (!file.flush()) throw fs::filesystem_error("", path, {errno, std::generic_category()});
  }

  Utf8Locale locale_;
  std::unique_ptr<archive, decltype(&archive_read_free)> reader_{archive_read_new(),
                                                                 archive_read_free};
  Path folder_;
  std::map<Path, Path> links_;
  std::size_t entries_ = 0;
  std::size_t bytes_ = 0;
  std::array<char, 65'536> block_{};
};

}  // namespace

std::optional<std::string> archive_stem(const Path& file) {
  const std::string name = file.filename();
  for (const std::string_view ending : {".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2",
                                        ".tar.xz", ".txz", ".tar.zst", ".7z", ".rar"}) {
    if (name.size() <= ending.size()) continue;
    const std::size_t stem_size = name.size() - ending.size();
    if (same_name(name.substr(stem_size), ending)) return name.substr(0, stem_size);
  }
  return std::nullopt;
}

void unpack_archive(const Path& file, const Path& folder) {
  try {
    require_folder_fits(1, file_size(file));
    Unpacker(file, folder).unpack();
  } catch (const fs::filesystem_error& error) {
    const std::string message = fmt::format(
        "cannot unpack '{}': {}.", excerpt(error.path1().lexically_proximate(folder).native()),
        error.code().message());
    // A full disk must stop the contest, and not leave an entrant out of it.
    const int code = error.code().value();
    const bool shortage = code == ENOSPC || code == EDQUOT || code == EIO || code == EMFILE ||
                          code == ENFILE || code == ENOMEM || code == EFBIG;
    if (shortage) throw Error(ExitCode::machine_failed, message);
    throw bad_input("{} Pack the archive again.", message);
  }
}

}  // namespace agon

#include "tournament/store/cause_codes.h"

#include <algorithm>

namespace agon {
namespace {

constexpr char never_out = '-';

char capital_of(char letter) { return static_cast<char>(letter - 'a' + 'A'); }

}  // namespace

void CauseCodes::read(const SQLite::Database& database, const Game& game) {
  if (game.causes.empty() || !database.tableExists("cause_codes")) return;
  SQLite::Statement find(database, "SELECT code FROM cause_codes WHERE cause = ? AND NOT trapped");
  std::string letters(game.causes.size(), '\0');
  letters[0] = never_out;
  fates_[never_out] = Fate{};
  for (std::size_t index = 1; index < game.causes.size(); ++index) {
    find.reset();
    find.bind(1, std::string(game.causes[index]));
    const char letter = find.executeStep() ? find.getColumn(0).getText()[0] : '\0';
    if (letter < 'a' || letter > 'z') continue;
    letters[index] = letter;
    const auto cause = static_cast<std::uint8_t>(index);
    fates_[letter] = Fate{cause, false};
    fates_[capital_of(letter)] = Fate{cause, true};
  }
  letters_ = std::move(letters);
}

void CauseCodes::extend(const SQLite::Database& database, const Game& game) {
  if (game.causes.empty()) return;
  read(database, game);
  SQLite::Statement count(database, "SELECT count(*) FROM cause_codes WHERE NOT trapped");
  count.executeStep();
  int used = count.getColumn(0).getInt();
  count.reset();
  SQLite::Statement insert(database,
                           "INSERT INTO cause_codes VALUES(?1, ?2, 0), (upper(?1), ?2, 1)");
  for (std::size_t index = 1; index < letters_.size() && used < Fate::cause_limit; ++index) {
    if (letters_[index] != 0) continue;
    insert.bind(1, std::string(1, static_cast<char>('a' + used++)));
    insert.bind(2, std::string(game.causes[index]));
    insert.exec();
    insert.reset();
  }
  read(database, game);
}

void CauseCodes::encode(const Fates& fates, std::string& letters) const {
  letters.clear();
  if (empty()) return;
  for (const auto& [cause, trapped] : fates) {
    const char letter = letters_[cause];
    if (letter == 0) return letters.clear();
    letters.push_back(trapped ? capital_of(letter) : letter);
  }
}

void CauseCodes::decode(std::string_view letters, int seats, Fates& fates) const {
  fates.clear();
  if (std::ssize(letters) != seats) return;
  for (const unsigned char letter : letters) {
    if (!fates_[letter]) return fates.clear();
    fates.push_back(*fates_[letter]);
  }
}

}  // namespace agon

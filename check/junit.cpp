#include "check/junit.h"

#include "runtime/text.h"

namespace agon {
namespace {

// `text` is printable, but for newlines.
std::string escaped(std::string_view text) {
  std::string xml;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text.starts_with("\uFFFE") || text.starts_with("\uFFFF")) {  // which XML cannot hold
      xml += "\uFFFD";
      text.remove_prefix(2);
    } else if (std::string_view("&<>\"").find(text[0]) != std::string_view::npos) {
      xml += fmt::format("&#{};", static_cast<int>(text[0]));
    } else {
      xml += text[0];
    }
  }
  return xml;
}

std::string suite_text(const CheckReport& report) {
  const std::string file = escaped(printable(report.file.string()));
  std::span<const CheckFailure> failures;
  if (report.status == CheckStatus::failed) failures = report.failures;
  std::string xml =
      fmt::format("<testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\">\n", file,
                  report.matches.size(), failures.size());
  for (const Fixture& match : report.matches) {
    xml += fmt::format(R"(<testcase classname="{}" name="match {}: {}">)", file, match.number,
                       escaped(lineup_text(report.definition, match)));
    if (!failures.empty() && failures.front().match == match.number) {
      const CheckFailure& failure = failures.front();
      xml += fmt::format("<failure type=\"{0}\" message=\"{1}\">{1}\n{2}</failure>",
                         name_of(failure.cause), escaped(failure_headline(report, failure)),
                         escaped(failure_details(report, failure)));
      failures = failures.subspan(1);
    }
    xml += "</testcase>\n";
  }
  return xml + "</testsuite>\n";
}

}  // namespace

std::string junit_text(std::span<const CheckReport> reports, std::span<const CheckError> errors) {
  std::string xml =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"agon check\">\n";
  for (const CheckReport& report : reports) xml += suite_text(report);
  for (const auto& [file, error] : errors) {
    xml += fmt::format(
        "<testsuite name=\"{0}\" tests=\"1\" failures=\"0\" errors=\"1\">\n"
        "<testcase classname=\"{0}\" name=\"baseline\"><error message=\"{1}\">{1}</error>"
        "</testcase>\n</testsuite>\n",
        escaped(printable(file.string())), escaped(printable(error.what())));
  }
  return xml + "</testsuites>\n";
}

}  // namespace agon

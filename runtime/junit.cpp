#include "runtime/junit.h"

#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

#include "runtime/output.h"

namespace agon {
namespace {

// XML cannot hold control characters, invalid UTF-8, U+FFFE or U+FFFF, even as references.
std::string fit_for_xml(std::string_view text) {
  std::string safe = printable_lines(text);
  if (safe.ends_with('\n')) safe.pop_back();
  for (const std::string_view refused : {"\uFFFE", "\uFFFF"}) {
    for (std::size_t at = 0; (at = safe.find(refused, at)) != std::string::npos;)
      safe.replace(at, refused.size(), "\uFFFD");
  }
  return safe;
}

void set_attribute(pugi::xml_node node, const char* name, std::string_view text) {
  node.append_attribute(name) = fit_for_xml(text).c_str();
}

void add_case(pugi::xml_node suite, std::string_view suite_name, const JUnitCase& test) {
  pugi::xml_node node = suite.append_child("testcase");
  set_attribute(node, "classname", suite_name);
  set_attribute(node, "name", test.name);
  const std::string text =
      fit_for_xml(test.details.empty() ? test.message : test.message + '\n' + test.details);
  if (test.outcome == JUnitCase::passed) {
    if (!text.empty()) node.append_child("system-out").text() = text.c_str();
    return;
  }
  const pugi::xml_node problem =
      node.append_child(test.outcome == JUnitCase::failed ? "failure" : "error");
  if (!test.type.empty()) set_attribute(problem, "type", test.type);
  set_attribute(problem, "message", test.message);
  problem.text() = text.c_str();
}

}  // namespace

std::string junit_text(std::string_view name, std::span<const JUnitSuite> suites) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node root = document.append_child("testsuites");
  set_attribute(root, "name", name);
  for (const JUnitSuite& suite : suites) {
    pugi::xml_node node = root.append_child("testsuite");
    set_attribute(node, "name", suite.name);
    node.append_attribute("tests") = suite.cases.size();
    node.append_attribute("failures") =
        std::ranges::count(suite.cases, JUnitCase::failed, &JUnitCase::outcome);
    node.append_attribute("errors") =
        std::ranges::count(suite.cases, JUnitCase::error, &JUnitCase::outcome);
    for (const JUnitCase& test : suite.cases) add_case(node, suite.name, test);
  }
  std::ostringstream xml;
  document.save(xml, "");
  return xml.str();
}

}  // namespace agon

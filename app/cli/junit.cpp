#include "app/cli/test_results.h"

#include "core/import/model/words.h"

#include <pugixml.hpp>

#include <algorithm>
#include <sstream>

namespace statewick::cli {
namespace {

/// XML has no way to write a control character, or a file name's bytes that are not UTF-8.
std::string xmlSafe(std::string_view bytes) {
    std::string text = importing::asValidText(bytes);
    std::ranges::replace_if(
        text, [](char byte) { return static_cast<unsigned char>(byte) < ' ' && byte != '\n'; }, ' ');
    return text;
}

void addTestCase(pugi::xml_node suite, const ScenarioResult& result) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("name") = xmlSafe(result.path).c_str();
    test.append_attribute("classname") = "statewick";
    if (result.failures.empty()) {
        return;
    }
    std::string details;
    for (const Error& failure : result.failures) {
        details += failure.toString() + '\n';
    }
    pugi::xml_node failure = test.append_child(result.status == ExitStatus::Unusable ? "error" : "failure");
    failure.append_attribute("message") = xmlSafe(result.failures.front().message).c_str();
    failure.text() = xmlSafe(details).c_str();
}

} // namespace

std::string toJunit(const std::vector<ScenarioResult>& results) {
    pugi::xml_document document;
    pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
    suite.append_attribute("name") = "statewick";
    suite.append_attribute("tests") = results.size();
    suite.append_attribute("failures") =
        std::ranges::count(results, ExitStatus::Findings, &ScenarioResult::status);
    suite.append_attribute("errors") =
        std::ranges::count(results, ExitStatus::Unusable, &ScenarioResult::status);
    suite.append_attribute("skipped") = 0;
    for (const ScenarioResult& result : results) {
        addTestCase(suite, result);
    }
    std::ostringstream out;
    document.save(out, "  ");
    return out.str();
}

} // namespace statewick::cli

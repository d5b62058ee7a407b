#pragma once

#include "core/runtime/definition/definition.h"

namespace statewick::test {

/// An export, the calls to make on it, and the lines that must come of them. README.md has the details.
struct Trial {
    std::string name;
    std::string exportText;
    /// The keys that tell an adapter about the chart's declarations.
    Json::Object declarations = {};
    Json::Array calls = {};
    /// The text of an expected `error` is a part of the actual one.
    Json::Array lines = {};
};

Trial trialOf(std::string name, const Definition& definition);

/// A trial whose export must be refused, with these words in the message.
Trial refusedTrial(std::string name, std::string exportText, const std::string& words);

/// Backticks stand for double quotes. Aborts unless it is JSON.
Json jsonOf(const std::string& text);

/// Where the actual lines first depart from the trial's; empty if nowhere.
std::string departureFrom(const Trial& trial, const Json::Array& actual);

/// The words of an error from saving or restoring that every runtime must use too.
std::string gistOfSaveError(const std::string& message);

} // namespace statewick::test

#pragma once

#include "core/expr/distinct_names.h"
#include "core/runtime/definition/definition.h"

#include <functional>
#include <unordered_map>
#include <unordered_set>

// Names and text that mean the same to other tools' parsers.
namespace statewick::foreign {

/// The opening comment of each export.
inline constexpr std::string_view foreignNotice = "Exported by Statewick.";

/// Keeps the letters of the common scripts, digits and `alsoKept`. Each run of anything else becomes `_`.
std::string portableWord(std::string_view text, std::string_view alsoKept = {});
/// The same, and it starts as an identifier must.
std::string portableIdentifier(std::string_view text, std::string_view alsoKept = {});

/// An id for each state, the root included: its name as `spell` gives it, with its parent's where it has a
/// namesake. A name that needs no change keeps it.
std::vector<std::string> distinctStateIds(const Definition& definition, DistinctNames& names,
                                          const std::function<std::string(const std::string&)>& spell);

/// Whether it is a control character, a line end, or something that XML forbids.
bool isUnprintable(char32_t letter);
/// Replaces each unprintable character with a space.
std::string printable(std::string_view text);

/// Writes JSON on one line, with `\u` escapes for what is unprintable or in `avoided`, which must hold none
/// of JSON's own punctuation.
std::string jsonAvoiding(const Json& json, std::string_view avoided);
/// Indented, with whatever is short on one line.
std::string indentedJson(const Json& json);

} // namespace statewick::foreign

#pragma once

#include <string>
#include <string_view>

// Keeps a user's text from being read as a diagram's own syntax, as Markdown or Creole, or as HTML.
namespace statewick::foreign {

enum class DiagramLanguage { Mermaid, Plantuml };

/// Escapes a label, or a line of a state's description.
std::string diagramLabel(std::string_view text, DiagramLanguage language);
/// Escapes a name that goes between double quotes.
std::string diagramName(std::string_view text, DiagramLanguage language);
/// An id that is no keyword of either language.
std::string diagramId(const std::string& name);

} // namespace statewick::foreign

#pragma once

#include "core/base/result.h"

#include <pugixml.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace statewick::importing {

/// An SCXML file as a tree. No entity is expanded but XML's own five, and nothing is fetched.
class ScxmlDocument {
public:
    /// Returns why the text is not SCXML, if it is not.
    [[nodiscard]] std::optional<Error> parse(std::string_view text);

    pugi::xml_node root() const { return m_document.document_element(); }
    /// Where the file declares entities of its own, if it does.
    std::optional<std::size_t> entityDeclaration() const;
    /// "state" and so on; empty for text, and for an element of another namespace.
    std::string_view tagOf(pugi::xml_node node) const;

private:
    pugi::xml_document m_document;
};

std::string_view localNameOf(pugi::xml_node node);
std::size_t offsetOf(pugi::xml_node node);
/// The value of an attribute, trimmed. Empty if it is absent.
std::string attributeOf(pugi::xml_node node, const char* name);
/// The words of an attribute.
std::vector<std::string> listOf(pugi::xml_node node, const char* name);
std::string textOf(pugi::xml_node node);
/// The element written out, for a note.
std::string markupOf(pugi::xml_node node);

} // namespace statewick::importing

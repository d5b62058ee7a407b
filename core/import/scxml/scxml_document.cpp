#include "core/import/scxml/scxml_document.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/suggest.h"
#include "core/import/model/words.h"
#include "core/import/readers.h"

#include <sstream>

namespace statewick::importing {
namespace {

std::string_view prefixOf(pugi::xml_node node) {
    const std::string_view name = node.name();
    return name.substr(0, name.size() - localNameOf(node).size());
}

} // namespace

bool looksLikeScxml(std::string_view text) {
    return trimmed(text).starts_with('<') &&
           (text.find("<scxml") != std::string_view::npos || text.find(":scxml") != std::string_view::npos);
}

std::optional<Error> ScxmlDocument::parse(std::string_view text) {
    const pugi::xml_parse_result parsed = m_document.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
    if (!parsed) {
        return errorAt(
            text, static_cast<std::size_t>(parsed.offset),
            phrase("this is not well-formed XML ({}); mend it here, and write < as &lt; in a condition",
                   lowerCaseAscii(parsed.description())));
    }
    if (localNameOf(root()) != "scxml") {
        return errorAt(text, offsetOf(root()),
                       phrase("this XML starts with {}, and not with <scxml>; give an SCXML file",
                              quote(root().name())));
    }
    return std::nullopt;
}

std::optional<std::size_t> ScxmlDocument::entityDeclaration() const {
    for (const pugi::xml_node node : m_document.children()) {
        if (node.type() == pugi::node_doctype &&
            std::string_view(node.value()).find("<!ENTITY") != std::string_view::npos) {
            return offsetOf(node);
        }
    }
    return std::nullopt;
}

std::string_view ScxmlDocument::tagOf(pugi::xml_node node) const {
    if (node.type() != pugi::node_element) {
        return {};
    }
    const std::string_view prefix = prefixOf(node);
    const std::string binding =
        prefix.empty() ? "xmlns" : "xmlns:" + std::string(prefix.substr(0, prefix.size() - 1));
    pugi::xml_attribute space = node.attribute(binding.c_str());
    if (!space && prefix == prefixOf(root())) {
        return localNameOf(node);
    }
    space = space ? space : root().attribute(binding.c_str());
    const bool isScxml =
        space ? std::string_view(space.value()) == "http://www.w3.org/2005/07/scxml" : prefix.empty();
    return isScxml ? localNameOf(node) : "";
}

std::string_view localNameOf(pugi::xml_node node) {
    const std::string_view name = node.name();
    return name.substr(name.find(':') + 1);
}

std::size_t offsetOf(pugi::xml_node node) {
    // The parser knows where the name starts, just after the bracket.
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug() - 1, 0));
}

std::string attributeOf(pugi::xml_node node, const char* name) {
    return asValidText(trimmed(node.attribute(name).value()));
}

std::vector<std::string> listOf(pugi::xml_node node, const char* name) {
    const std::string words = onOneLine(attributeOf(node, name));
    return words.empty() ? std::vector<std::string>() : split(words, ' ');
}

std::string textOf(pugi::xml_node node) {
    std::string text;
    for (const pugi::xml_node child : node.children()) {
        text += child.value();
    }
    return asValidText(trimmed(text));
}

std::string markupOf(pugi::xml_node node) {
    std::ostringstream text;
    node.print(text, "", pugi::format_raw | pugi::format_no_escapes);
    return asValidText(text.str());
}

} // namespace statewick::importing

#pragma once

#include "core/export/foreign/script_writer.h"

#include <pugixml.hpp>

namespace statewick::foreign {

void setAttribute(pugi::xml_node element, const char* name, std::string_view value);

/// Writes blocks as SCXML's executable content, with named actions written out.
class ScxmlCode {
public:
    /// `idOfLabel` gives the id for the label of a send.
    ScxmlCode(const Definition& chart, Conversion& conversion, ScriptWriter& script,
              std::function<std::string(const std::string&)> idOfLabel)
        : m_chart(chart), m_conversion(conversion), m_script(script), m_idOfLabel(std::move(idOfLabel)) {}

    void write(pugi::xml_node parent, const Node& statement);
    void writeDelay(pugi::xml_node send, const Node& delay);

private:
    void writeIf(pugi::xml_node element, const Node& statement);
    void writeEvent(pugi::xml_node parent, const Node& statement);
    void writeCancel(pugi::xml_node parent, const Node& statement);

    const Definition& m_chart;
    Conversion& m_conversion;
    ScriptWriter& m_script;
    std::function<std::string(const std::string&)> m_idOfLabel;
};

} // namespace statewick::foreign

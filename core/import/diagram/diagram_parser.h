#pragma once

#include "core/import/diagram/diagram.h"
#include "core/import/diagram/diagram_lines.h"
#include "core/import/diagram/own_diagram.h"

#include <unordered_set>

namespace statewick::importing {

/// The statements that Mermaid and PlantUML share: states, braces, dividers, arrows, descriptions and notes.
class DiagramParser {
public:
    /// Errors are placed in `written`, which has all at the same offsets as the text of `lines`.
    DiagramParser(DiagramLines& lines, std::string_view written, bool isPlantUml)
        : m_lines(lines), m_written(written), m_isPlantUml(isPlantUml) {}

    ForeignMachine& machine() { return m_diagram.machine; }

    /// Reads one line. Whatever it does not understand is recorded as a loss.
    void readLine(std::string_view line);
    /// Takes the text of a comment, without the sign that starts it.
    void readComment(std::string_view comment);
    /// Opens a brace that makes no state, such as that of a frame.
    void openGroup(std::string_view line);
    /// From here on, a dot is a part of a name.
    void stopReadingPaths() { m_readsPaths = false; }
    void fail(std::string_view where, std::string message);
    bool hasFailed() const { return m_error.has_value(); }

    Result<ForeignMachine> finish();

private:
    struct OpenBrace {
        int area;
        std::size_t offset;
    };

    // Each removes what it reads from `rest`. Those that give a bool say whether they understood it.
    bool readStatement(std::string_view& rest);
    bool readDeclaration(std::string_view& rest);
    bool readArrowOrDescription(std::string_view& rest);
    bool readNote(std::string_view& rest);
    std::string_view takeEnd(std::string_view& rest) const;
    std::string_view takeDecorations(std::string_view& rest) const;
    std::string takeLabel(std::string_view& rest);
    std::string takeNoteText(std::string_view& rest, std::string_view start);

    /// Whether this is a line between a floating note and a state.
    bool tiesANote(std::string_view first, std::string_view rest) const;
    void open(StateNumber state, std::string_view where);
    void close(std::string_view where);
    void divide(std::string_view where);
    void applyStereotype(StateNumber state, std::string_view stereotype);
    void describe(StateNumber state, const std::string& text, std::size_t offset);
    /// The state, history or `[*]` that one end of an arrow names.
    StateNumber endNamed(std::string_view word);
    StateNumber mention(std::string_view id, bool isDeclared);
    StateNumber mentionPath(std::string_view id);
    StateNumber addState(std::string_view id, int home);
    int area() const { return m_open.empty() ? m_topArea : m_open.back().area; }

    DiagramLines& m_lines;
    std::string_view m_written;
    bool m_isPlantUml;
    bool m_readsPaths = true;
    Diagram m_diagram;
    OwnComments m_ownComments;
    std::vector<OpenBrace> m_open;
    int m_topArea = 0;
    int m_openedOnThisLine = 0;
    StateNumber m_lastState = topState;
    std::unordered_map<std::string, StateNumber> m_histories;
    std::map<std::pair<StateNumber, std::string_view>, StateNumber> m_children;
    std::unordered_set<std::string> m_noteIds;
    std::optional<Error> m_error;
};

/// Whether a line is an arrow or a description, whatever word it starts with: `title --> menu` is one.
bool isAboutAState(std::string_view line);

} // namespace statewick::importing

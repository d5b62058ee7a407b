#pragma once

#include "core/chart/chart_index.h"
#include "core/compare/records.h"
#include "core/expr/syntax.h"
#include "core/files/write_file.h"
#include "core/project/project.h"

namespace statewick::inline projects {

/// A key of a chart, or a line of any other file.
struct ProjectPlace {
    std::string path;
    int line = 1;
    /// In a chart: "the guard of the transition Idle → Walk on go", and that element.
    std::string title = {};
    std::optional<Element> element = {};
    std::string text = {};
    /// What an edit makes of the text.
    std::string newText = {};
};

/// A change to several files, which changeTogether() makes.
struct ProjectEdit {
    std::vector<FileChange> files = {};
    std::vector<ProjectPlace> places = {};
    /// What else the user should know.
    std::vector<std::string> remarks = {};

    /// Each does nothing if nothing differs. `path` is where the file goes, if it moves.
    void setText(const ProjectFile& file, const std::string& text, const std::string& path = {});
    /// A file with comments, which the saved form has no place for, gets a copy.
    void setChart(const ProjectFile& file, const Chart& chart, const std::string& path = {});

    /// The changes that take it back.
    std::vector<FileChange> reversed() const;

private:
    void replace(const ProjectFile& file, const std::string& before, const std::string& after,
                 const std::string& path);
};

/// One key of a chart's file. `index` is that chart's.
ProjectPlace placeOfCell(const ProjectFile& file, const ChartIndex& index, const Record& record,
                         const Cell& cell);

/// Replacements in one text, which keep all else as it was typed.
class TextPatch {
public:
    explicit TextPatch(std::string_view text) : m_text(text) {}

    void replace(Span span, std::string text) {
        m_replacements.emplace(span.begin, std::pair(span.end, std::move(text)));
    }
    /// Replaces the JSON string that starts there.
    void replaceString(std::size_t offset, const std::string& text);
    std::string result() const;

private:
    std::string_view m_text;
    std::map<std::size_t, std::pair<std::size_t, std::string>> m_replacements;
};

} // namespace statewick::inline projects

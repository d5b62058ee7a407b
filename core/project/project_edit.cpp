#include "core/project/project_edit.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/chart_writer.h"
#include "core/compare/record_words.h"
#include "core/files/read_file.h"
#include "core/files/replacing.h"

#include <algorithm>

namespace statewick::inline projects {

ProjectPlace placeOfCell(const ProjectFile& file, const ChartIndex& index, const Record& record,
                         const Cell& cell) {
    Place place = record.place;
    place.key = cell.keys.front().key;
    const std::string title = titleOfRecord(index, record);
    const int line = record.is(Element::Kind::Note) ? 1 : file.chart->source->locate(place).line;
    return {file.path, line,
            cell.name == "name" || record.is(Element::Kind::Note)
                ? title
                : phrase("{} of {}", titleOfCell(cell), title),
            place.element, textOfCell(cell)};
}

void ProjectEdit::replace(const ProjectFile& file, const std::string& before, const std::string& after,
                          const std::string& path) {
    if (!path.empty()) {
        files.push_back({path, std::nullopt, before == after ? file.bytes : after});
        files.push_back({file.path, file.bytes, std::nullopt});
    } else if (before != after) {
        files.push_back({file.path, file.bytes, after});
    }
}

/// A rename or a move changes lines, and neither adds nor removes any.
void ProjectEdit::setText(const ProjectFile& file, const std::string& text, const std::string& path) {
    replace(file, file.text, text, path);
    const std::vector<std::string> old =
        text == file.text ? std::vector<std::string>() : split(file.text, '\n');
    const std::vector<std::string> now = old.empty() ? old : split(text, '\n');
    for (std::size_t line = 0; line < std::min(old.size(), now.size()); ++line) {
        if (old[line] != now[line]) {
            places.push_back({file.path,
                              static_cast<int>(line) + 1,
                              {},
                              {},
                              std::string(trimmed(old[line])),
                              std::string(trimmed(now[line]))});
        }
    }
}

void ProjectEdit::setChart(const ProjectFile& file, const Chart& chart, const std::string& path) {
    if (path.empty() && chart == file.chart->chart) {
        return;
    }
    const std::string before = writeChart(file.chart->chart);
    const std::string after = writeChart(chart);
    replace(file, before, after, path);
    const ChartIndex index(file.chart->chart);
    const std::vector<Record> old = recordsOf(index.chart());
    const std::vector<Record> now = recordsOf(chart);
    for (std::size_t record = 0; record < std::min(old.size(), now.size()); ++record) {
        // The id is the last cell, and a rename may add it.
        for (std::size_t position = 0;
             position < std::min(old[record].cells.size(), now[record].cells.size()); ++position) {
            const Cell& cell = old[record].cells[position];
            const Cell& changed = now[record].cells[position];
            if (cell != changed && cell.name != "id" && cell.name != "statewick") {
                ProjectPlace& place = places.emplace_back(placeOfCell(file, index, old[record], cell));
                place.newText = cell.name == changed.name ? textOfCell(changed)
                                                          : changed.name.substr(changed.name.find('.') + 1);
                place.text =
                    cell.name == changed.name ? place.text : cell.name.substr(cell.name.find('.') + 1);
            }
        }
    }
    if (before != after && file.chart->source->firstComment()) {
        const std::string copy = pathForCopy(file.path, file.bytes);
        if (peekFile(copy, 1).empty()) {
            files.push_back({copy, std::nullopt, file.bytes});
        }
        remarks.push_back(
            phrase("the saved form has no comments, so {} as it was is kept as {}", file.path, copy));
    }
}

std::vector<FileChange> ProjectEdit::reversed() const {
    std::vector<FileChange> back(files.rbegin(), files.rend());
    for (FileChange& change : back) {
        std::swap(change.before, change.after);
    }
    return back;
}

void TextPatch::replaceString(std::size_t offset, const std::string& text) {
    std::size_t end = offset + 1;
    while (end < m_text.size() && m_text[end] != '"') {
        end += m_text[end] == '\\' ? 2 : 1;
    }
    replace({offset, end + 1}, toText(Json(text)));
}

std::string TextPatch::result() const {
    std::string patched;
    std::size_t copied = 0;
    for (const auto& [begin, replacement] : m_replacements) {
        patched.append(m_text.substr(copied, begin - copied)).append(replacement.second);
        copied = replacement.first;
    }
    return patched.append(m_text.substr(copied));
}

} // namespace statewick::inline projects

#include "core/project/project_search.h"

#include "core/base/text.h"
#include "core/compare/record_words.h"

namespace statewick::inline projects {

std::vector<ProjectPlace> searchProject(const Project& project,
                                        const std::function<bool(std::string_view)>& matches,
                                        std::size_t most) {
    std::vector<ProjectPlace> found;
    for (const ProjectFile* file : project.files()) {
        if (found.size() >= most) {
            break;
        }
        if (file->chart) {
            const ChartIndex index(file->chart->chart);
            for (const Record& record : recordsOf(index.chart())) {
                for (const Cell& cell : record.cells) {
                    if (found.size() < most && cell.name != "id" && cell.name != "statewick" &&
                        matches(textOfCell(cell))) {
                        found.push_back(placeOfCell(*file, index, record, cell));
                    }
                }
            }
            continue;
        }
        int number = 0;
        for (const std::string& line : split(file->text, '\n')) {
            if (++number; found.size() < most && matches(line)) {
                found.push_back({file->path, number, {}, {}, std::string(trimmed(line))});
            }
        }
    }
    return found;
}

} // namespace statewick::inline projects

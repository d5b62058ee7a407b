#include "core/chart/chart_finding.h"

#include "core/chart/chart_reader.h"
#include "core/files/read_file.h"

#include <algorithm>
#include <deque>
#include <set>

namespace statewick::inline charts {
namespace {

/// Breadth first, and without hidden folders, which hold an engine's caches and git's history.
std::vector<std::string> chartFilesAround(const std::vector<std::string>& files,
                                          const std::function<bool()>& isCancelled) {
    constexpr int mostEntries = 50'000;
    std::vector<std::string> found = files;
    std::deque<std::filesystem::path> folders;
    std::ranges::transform(files, std::back_inserter(folders),
                           [](const std::string& file) { return toPath(file).parent_path(); });
    std::set<std::filesystem::path> seen;
    for (int entries = 0; !folders.empty() && !isCancelled(); folders.pop_front()) {
        std::error_code error;
        const bool isNew = seen.insert(folders.front()).second;
        for (std::filesystem::directory_iterator entry(folders.front(), error), end;
             isNew && !error && entry != end && ++entries < mostEntries; entry.increment(error)) {
            const std::string name = fromPath(entry->path().filename());
            if (std::error_code ignored; entry->is_directory(ignored) && !entry->is_symlink(ignored) &&
                                         !name.starts_with('.') && name != "node_modules") {
                folders.push_back(entry->path());
            } else if (entry->is_regular_file(ignored)) {
                found.push_back(fromPath(entry->path()));
            }
        }
    }
    std::erase_if(found, [](const std::string& path) { return !path.ends_with(".fsm.json"); });
    return found;
}

} // namespace

std::string findChartFile(const std::string& id, const std::string& name,
                          const std::vector<std::string>& files, const std::function<bool()>& isCancelled) {
    std::string namedOtherwise;
    for (const std::string& path : chartFilesAround(files, isCancelled)) {
        const Result<ChartFile> file = isCancelled() ? Error() : readChartFile(path);
        if (file && file->chart.id == id && file->chart.name == name) {
            return path;
        }
        namedOtherwise = file && file->chart.id == id && namedOtherwise.empty() ? path : namedOtherwise;
    }
    return namedOtherwise;
}

} // namespace statewick::inline charts

#include "editor/document/included_page.h"

#include "core/chart/chart_reader.h"
#include "core/chart/edits/inlining.h"
#include "core/chart/relocation.h"
#include "core/files/read_file.h"
#include "core/layout/auto_layout.h"
#include "editor/widgets/qt_strings.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <set>

namespace statewick {
namespace {

struct IncludedPageText {
    Q_DECLARE_TR_FUNCTIONS(IncludedPage)
};

Error refusalToShow(const std::string& path, const QString& reason) {
    return {IncludedPageText::tr("%1 cannot be shown: %2")
                .arg(QFileInfo(toQString(path)).fileName(), reason)
                .toStdString()};
}

Result<Chart> readPlaced(const std::string& path, WorkProgress* progress) {
    const Result<ChartFile> file = readChartFile(path);
    if (!file) {
        return refusalToShow(path, toQString(file.error().message));
    }
    if (file->chart.root->children.empty()) {
        return refusalToShow(path, IncludedPageText::tr("it has no states; add some, or use it as a module"));
    }
    return withMissingPlaced(file->chart, progress);
}

/// Those that the id alone allows. One whose prefix it has rules out those that give none.
std::vector<StateIndex> possibleIncluders(const ChartIndex& index, const Id& id) {
    const auto includes = [&](StateIndex state) {
        return index.tree().isLeaf(state) && !index.state(state).includedChart.empty();
    };
    if (const StateIndex own = index.indexOf(id); own != noState) {
        return includes(own) ? std::vector{own} : std::vector<StateIndex>();
    }
    std::vector<StateIndex> includers;
    for (StateIndex state = rootState + 1; state < index.tree().size(); ++state) {
        if (includes(state) && id.starts_with(includedIdPrefix(index.state(state)))) {
            if (!index.state(state).keepsIds) {
                return {state};
            }
            includers.push_back(state);
        }
    }
    return includers;
}

/// Looks into included charts for a state or a transition, where its id does not say which has it.
class IncluderSearch {
public:
    explicit IncluderSearch(const IncludedPage::Charts& known) : m_known(known) {}

    StateIndex includerOf(const ChartIndex& index, const std::string& path, const Id& id) {
        const std::vector<StateIndex> includers = possibleIncluders(index, id);
        if (includers.size() == 1) {
            return includers.front();
        }
        const auto found = std::ranges::find_if(
            includers, [&](StateIndex includer) { return holds(index.state(includer), path, id); });
        return found == includers.end() ? noState : *found;
    }

private:
    bool holds(const State& includer, const std::string& outerPath, const Id& id) {
        if (!includer.keepsIds) {
            return true;
        }
        const std::string path = canonicalPath(pathBeside(outerPath, includer.includedChart));
        const std::optional<Chart> chart = m_searched.insert(path).second ? chartAt(path) : std::nullopt;
        if (!chart) {
            return false;
        }
        const ChartIndex index(*chart);
        return index.findState(id) || index.findTransition(id) ||
               std::ranges::any_of(possibleIncluders(index, id),
                                   [&](StateIndex inner) { return holds(index.state(inner), path, id); });
    }

    std::optional<Chart> chartAt(const std::string& path) const {
        if (m_known.contains(path)) {
            return m_known.at(path);
        }
        const Result<ChartFile> file = readChartFile(path);
        return file ? std::optional(file->chart) : std::nullopt;
    }

    const IncludedPage::Charts& m_known;
    /// So that a circle of includes ends.
    std::set<std::string> m_searched;
};

} // namespace

bool mayBeIncludedPage(const ChartIndex& index, const Id& page) {
    return !possibleIncluders(index, page).empty();
}

StateIndex includerOfPage(const ChartIndex& index, const std::string& path, const Id& page) {
    return IncluderSearch({}).includerOf(index, path, page);
}

Result<IncludedPage> readIncludedPage(std::shared_ptr<const ChartIndex> index, const std::string& path,
                                      const Id& page, const IncludedPage::Charts& known,
                                      WorkProgress* progress) {
    IncludedPage shown{index, path};
    // `index` goes down the includes file by file, and `prefix` is what the machine puts before its ids.
    Id prefix;
    while (mayBeIncludedPage(*shown.index, page) || !shown.index->findState(page)) {
        const StateIndex inFile =
            page.starts_with(prefix)
                ? IncluderSearch(known).includerOf(*index, shown.path, page.substr(prefix.size()))
                : noState;
        const StateIndex includer =
            inFile == noState ? noState : shown.index->indexOf(prefix + index->state(inFile).id);
        if (includer == noState || shown.index->state(includer).includedChart.empty()) {
            break;
        }
        shown.path = canonicalPath(pathBeside(path, shown.index->state(includer).includedChart));
        if (shown.path == canonicalPath(path) || shown.charts.contains(shown.path)) {
            return refusalToShow(shown.path, IncludedPageText::tr("it includes itself; break the circle"));
        }
        const Result<Chart> included = known.contains(shown.path) ? Result<Chart>(known.at(shown.path))
                                                                  : readPlaced(shown.path, progress);
        if (!included) {
            return included.error();
        }
        shown.charts.emplace(shown.path, *included);
        shown.index = std::make_shared<ChartIndex>(
            withChartInlined(*shown.index, includer, relocated(*included, shown.path, path), prefix));

        prefix += includedIdPrefix(index->state(inFile));
        index = std::make_shared<ChartIndex>(*included);
    }
    if (!shown.index->findState(page)) {
        return refusalToShow(shown.path, IncludedPageText::tr("the state of this page is no longer in it"));
    }
    return shown;
}

} // namespace statewick

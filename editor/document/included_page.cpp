#include "editor/document/included_page.h"

#include "core/chart/chart_reader.h"
#include "core/chart/edits/inlining.h"
#include "core/chart/relocation.h"
#include "core/files/read_file.h"
#include "core/layout/auto_layout.h"
#include "editor/widgets/qt_strings.h"

#include <QCoreApplication>
#include <QFileInfo>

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

} // namespace

StateIndex includerOfPage(const ChartIndex& index, const Id& page) {
    const auto includes = [&](StateIndex state) {
        return index.tree().isLeaf(state) && !index.state(state).includedChart.empty();
    };
    if (const StateIndex own = index.indexOf(page); own != noState) {
        return includes(own) ? own : noState;
    }
    for (StateIndex state = rootState + 1; state < index.tree().size(); ++state) {
        if (includes(state) && page.starts_with(includedIdPrefix(index.state(state)))) {
            return state;
        }
    }
    return noState;
}

Result<IncludedPage> readIncludedPage(std::shared_ptr<const ChartIndex> index, const std::string& path,
                                      const Id& page, const IncludedPage::Charts& known,
                                      WorkProgress* progress) {
    IncludedPage shown{std::move(index)};
    for (StateIndex includer = includerOfPage(*shown.index, page); includer != noState;
         includer = includerOfPage(*shown.index, page)) {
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
            withChartInlined(*shown.index, includer, relocated(*included, shown.path, path)));
    }
    if (!shown.index->findState(page)) {
        return refusalToShow(shown.path, IncludedPageText::tr("the state of this page is no longer in it"));
    }
    return shown;
}

} // namespace statewick

#pragma once

#include "core/base/result.h"
#include "core/base/work_progress.h"
#include "core/chart/chart_index.h"

namespace statewick {

/// What a canvas shows on the page of an including state, or of a state inside an included chart.
struct IncludedPage {
    /// Included charts by path, each with a complete layout.
    using Charts = std::map<std::string, Chart>;

    /// The document's chart, with the included charts that lead to the page copied into it.
    std::shared_ptr<const ChartIndex> index;
    /// The file that the states on the page come from.
    std::string path = {};
    Charts charts = {};
};

/// Whether `page` may show an included chart. It reads no file, and so cannot be sure.
bool mayBeIncludedPage(const ChartIndex& index, const Id& page);

/// The state that includes the chart which `page` shows: `page` itself or one around it. Else noState.
/// `index` is of the chart at `path`. If several states keep their charts' ids, it has to read those.
StateIndex includerOfPage(const ChartIndex& index, const std::string& path, const Id& page);

/// `index` is of the chart at `path`. Reads only the charts that are not in `known`.
Result<IncludedPage> readIncludedPage(std::shared_ptr<const ChartIndex> index, const std::string& path,
                                      const Id& page, const IncludedPage::Charts& known,
                                      WorkProgress* progress = nullptr);

} // namespace statewick

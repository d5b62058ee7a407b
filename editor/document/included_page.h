#pragma once

#include "core/base/result.h"
#include "core/base/work_progress.h"
#include "core/chart/chart_index.h"

namespace statewick {

/// What a canvas shows on the page of an including state, or of a state inside an included chart.
struct IncludedPage {
    /// By path, with a place for everything.
    using Charts = std::map<std::string, Chart>;

    /// The document's chart, with each chart on the way to the page written out.
    std::shared_ptr<const ChartIndex> index;
    /// The file that the states on the page come from.
    std::string path = {};
    Charts charts = {};
};

/// The state of this chart that the page is, or lies in, and that includes another. noState if there is none.
StateIndex includerOfPage(const ChartIndex& index, const Id& page);

/// `index` is of the chart at `path`. Reads only the charts that are not in `known`.
Result<IncludedPage> readIncludedPage(std::shared_ptr<const ChartIndex> index, const std::string& path,
                                      const Id& page, const IncludedPage::Charts& known,
                                      WorkProgress* progress = nullptr);

} // namespace statewick

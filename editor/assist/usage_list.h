#pragma once

#include "core/chart/place.h"
#include "editor/document/chart_document.h"

class QWidget;

namespace statewick {

/// Lists where a state, a declaration or an enum's `value` is used, over the window of `owner`. Picking a row
/// goes there.
void showUsages(QWidget& owner, ChartDocument& document, const Element& element,
                std::optional<int> value = {});

} // namespace statewick

#pragma once

#include "core/chart/place.h"
#include "editor/document/document.h"

class QWidget;

namespace statewick {

/// Lists where a state or a declaration is used, over the window of `owner`. Picking a row goes there.
void showUsages(QWidget& owner, Document& document, const Element& element);

} // namespace statewick

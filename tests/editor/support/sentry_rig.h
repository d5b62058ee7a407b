#pragma once

#include "core/chart/chart_writer.h"
#include "tests/editor/support/editor_window.h"

#include <algorithm>

namespace statewick::test {

/// The window with an example open that has enums, variants, tasks and included charts.
class SentryRig : public EditorWindow {
public:
    SentryRig() { openExample("sentry"); }

    /// The chart as it would be saved, with backticks for double quotes.
    std::string saved() const {
        std::string text = writeChart(chart());
        std::ranges::replace(text, '"', '`');
        return text;
    }
    int undoSteps() const { return document().undoStack().index(); }
};

} // namespace statewick::test

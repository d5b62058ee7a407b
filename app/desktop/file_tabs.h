#pragma once

#include <QTabWidget>

namespace statewick {

/// The tabs of the open files. When there are many they grow narrow, so that all stay in sight.
class FileTabs : public QTabWidget {
public:
    FileTabs();

    /// The mark of unsaved changes does not widen a tab, and is never cut off.
    void setTitle(int tab, const QString& title, bool isModified);

protected:
    /// Qt would draw a stray line beside the corner widget.
    void paintEvent(QPaintEvent* /*event*/) override {}
};

} // namespace statewick

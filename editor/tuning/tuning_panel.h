#pragma once

#include "editor/document/live_check.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace statewick {

class TuningView;

/// The tuning table, with its buttons and a line for what it has to say.
class TuningPanel : public QWidget {
    Q_OBJECT

public:
    TuningPanel(ChartDocument& document, const LiveCheck& check);
    ~TuningPanel() override;

    /// The window shows them above the panel.
    QWidget* controls() const { return m_controls; }
    void finishTyping();
    /// Selects a variant's value that the place names, or else a cell in its column.
    void reveal(const Place& place);

private:
    void buildControls();
    void tell(const QString& message, bool isRefusal);

    TuningView* m_view;
    QLabel* m_message;
    QWidget* m_controls;
    QLineEdit* m_filter;
};

} // namespace statewick

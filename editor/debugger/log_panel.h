#pragma once

#include "editor/debugger/log_model.h"

#include <QStackedWidget>

class QTreeView;

namespace statewick {

/// Shows the event log, and follows its end unless the user has scrolled away.
class LogPanel : public QStackedWidget {
    Q_OBJECT

public:
    explicit LogPanel(LogModel& model);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void copySelection() const;

    LogModel& m_model;
    QTreeView* m_view;
    bool m_followsEnd = true;
};

} // namespace statewick

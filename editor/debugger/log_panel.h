#pragma once

#include "editor/debugger/report_panel.h"

namespace statewick {

class LogView;
class RunControl;

/// The event log, with the controls that filter, search, copy and save it.
class LogPanel : public ReportPanel {
    Q_OBJECT

public:
    explicit LogPanel(RunControl& simulator);

    LogView& view() const { return *m_view; }

signals:
    void savingWanted();
    void recordingWanted();

private:
    LogPanel(RunControl& simulator, LogView* view);
    void addFilters(bool isOfAWorld);

    LogView* m_view;
};

} // namespace statewick

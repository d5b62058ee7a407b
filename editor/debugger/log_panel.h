#pragma once

#include "editor/debugger/report_panel.h"

namespace statewick {

class LogView;
class Simulator;

/// The event log, with the controls that filter, search, copy and save it.
class LogPanel : public ReportPanel {
    Q_OBJECT

public:
    explicit LogPanel(Simulator& simulator);

    LogView& view() const { return *m_view; }

signals:
    void savingWanted();
    void recordingWanted();

private:
    LogPanel(Simulator& simulator, LogView* view);
    void addFilters();

    LogView* m_view;
};

} // namespace statewick

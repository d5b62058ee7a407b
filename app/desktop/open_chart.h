#pragma once

#include "editor/debugger/run_overlay.h"
#include "editor/document/file_watch.h"
#include "editor/document/live_check.h"
#include "editor/document/recovery.h"

#include <QStackedWidget>

namespace statewick {

class Canvas;
class Inspector;
class LogPanel;
class OutlinePanel;
class ProblemsPanel;
class SimulatorPanel;
class TransitionsPanel;

/// One open chart: its document, its check and its simulator, and the widgets that show them.
class OpenChart : public QObject {
    Q_OBJECT

public:
    /// `isExample` keeps Save from writing over the file.
    OpenChart(DraftedFile file, bool isExample);
    ~OpenChart() override;

    Document& document() { return m_document; }
    LiveCheck& check() { return m_check; }
    FileWatch& fileWatch() { return m_fileWatch; }
    RecoveryCopy& recoveryCopy() { return m_recoveryCopy; }
    Simulator& simulator() { return m_simulator; }

    // The window shows these, but they live and die with this.
    Canvas* canvas() const { return m_canvas; }
    QWidget* outline() const;
    /// The inspector, or while simulating the simulator's controls.
    QWidget* sidePanel() const { return m_sidePanel; }
    QWidget* problems() const;
    QWidget* eventLog() const;
    TransitionsPanel* transitions() const { return m_transitions; }

    QString title() const;
    /// Whether Save has to ask for a name.
    bool needsName() const { return m_document.path().empty() || m_isExample; }

    /// The machine as it is now; or, with errors or no states, why there is none.
    Result<LiveCheck::Outcome, QString> compileForUse();
    /// Returns why it could not start, if it could not.
    std::optional<QString> startSimulating();

    /// For when a file that it uses or includes may have changed.
    void recheckOtherFiles();

    /// Reads its file again. Returns the failure, if any.
    [[nodiscard]] std::optional<Error> reload();

    /// Selects it, and brings it into view.
    void show(const Element& element);
    void deleteSelection();
    void renameSelection();

signals:
    /// A problem lies in another file, which the user wants to see.
    void fileWanted(const QString& path);

private:
    void edit(const Place& place);
    void openProblem(const Problem& problem);
    void connectSimulator();
    void connectTransitions();

    Document m_document;
    LiveCheck m_check;
    FileWatch m_fileWatch{m_document};
    RecoveryCopy m_recoveryCopy{m_document};
    Simulator m_simulator;
    RunOverlayBuilder m_overlay;
    bool m_isExample;

    Canvas* m_canvas;
    OutlinePanel* m_outline;
    Inspector* m_inspector;
    SimulatorPanel* m_simulatorPanel;
    QStackedWidget* m_sidePanel;
    ProblemsPanel* m_problems;
    LogPanel* m_eventLog;
    TransitionsPanel* m_transitions;
};

} // namespace statewick

#pragma once

#include "core/chart/place.h"
#include "editor/debugger/log_model.h"

#include <QTableView>

namespace statewick {

/// Shows the event log, and follows the run unless the user has scrolled away. Clicking a row rewinds to it.
class LogView : public QTableView {
    Q_OBJECT

public:
    explicit LogView(RunControl& simulator);

    LogModel& log() const { return *m_log; }
    /// The text of all the rows that pass the filter.
    std::string wholeText() const;
    /// Copies the selected rows to the clipboard, or all if none is selected.
    void copy() const;

signals:
    void agentChosen(const std::string& agent);
    /// A detail is about this state or transition.
    void elementChosen(const statewick::Element& element);
    void placeWanted(const statewick::Place& place);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void follow();
    void revealCursor();
    void goTo(int line);
    void toggle(int line);
    void activate(int line);
    bool isOnArrow(QPoint point) const;
    std::optional<Place> placeAt(int line) const;

    RunControl& m_simulator;
    LogModel* m_log;
    bool m_followsEnd = true;
    /// Whether the user has scrolled, or picked a row, since the run last moved by itself.
    bool m_isPlacedByHand = false;
    /// True while a row that the user picked is being sought, so that the view does not scroll.
    bool m_isChoosing = false;
    Moment m_shownCursor;
};

} // namespace statewick

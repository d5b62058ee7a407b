#pragma once

#include <QWidget>

class QLabel;
class QLayout;
class QListWidget;

namespace statewick {

/// What the window shows while no chart is open: a new chart, recent files and the examples.
class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage();

signals:
    void newChartWanted();
    void newWorldWanted();
    void fileDialogWanted();
    void tutorialWanted();
    void fileWanted(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* buildSideColumn();
    QLayout* buildExamples();
    void openWhatIsChosenIn(QListWidget& list);
    void ignoreSecondClick();

    QListWidget* m_recentFiles;
    QLabel* m_noRecentFiles;
};

} // namespace statewick

#pragma once

#include "core/compare/compared_file.h"
#include "core/compare/differences.h"

#include <QDialog>

class QLabel;
class QListWidget;

namespace statewick {

class MarkedChart;

/// Shows on one canvas what a chart has gained, lost and changed since another version.
class DiffWindow : public QDialog {
    Q_OBJECT

public:
    struct Versions {
        ComparedFile before;
        /// The modules and included charts as they were then, if that is known.
        std::vector<ChartFile> partsBefore;
        ChartFile now;
    };

    /// Null if the user cancelled. It deletes itself when it is closed.
    static Result<DiffWindow*> open(QWidget& window, const QString& title, Versions versions);

signals:
    /// For the newer version, with a remark on what the older does.
    void scenarioWanted(const std::string& scenario, const QString& remark);

private:
    struct Comparison;

    DiffWindow(QWidget& window, const QString& title, Versions versions, Comparison comparison);

    QWidget* makeSidePanel();
    void listDifferences();
    void step(int rows);
    void findGame();
    void judgeSaves();
    void answer(const QString& text, const std::string& scenario = {}, const QString& remark = {});

    Versions m_versions;
    std::vector<Difference> m_differences;
    MarkedChart* m_chart;
    QListWidget* m_list;
    QLabel* m_answer;
    QWidget* m_answerArea = nullptr;
    QPushButton* m_play;
    std::string m_scenario;
    QString m_remark;
};

} // namespace statewick

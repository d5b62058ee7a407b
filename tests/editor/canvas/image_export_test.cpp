#include "core/files/read_file.h"
#include "editor/painting/image_export.h"
#include "editor/theme/theme.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QSvgRenderer>
#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace statewick;
using namespace statewick::test;

class ImageExportTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    static std::optional<Error> exportImage(const Chart& chart, const QString& path) {
        const Result<OutputFile> picture = drawPicture(chart, path);
        if (!picture) {
            return picture.error();
        }
        const Result<std::string, Refusal> written = writeOutput(*picture);
        return written ? std::nullopt : std::optional(written.error().error);
    }

private slots:
    void aPngShowsEachCardWhereItIsDrawn() {
        const Chart chart =
            chartOf("`states`: [{`id`: `a`, `name`: `A`}], `layout`: {`a`: {`x`: 500, `y`: 500, `w`: 300}}");
        QVERIFY(!exportImage(chart, m_folder.filePath("a.PNG")));
        const QImage image(m_folder.filePath("a.PNG"));
        QVERIFY(image.width() > 600);
        QCOMPARE(image.pixelColor(image.rect().center()), theme().card);
        QCOMPARE(image.pixelColor(2, 2), theme().canvas);
    }

    void aVastChartMakesAPngOfBoundedSize() {
        const Chart chart = chartOf("`states`: [{`id`: `a`, `name`: `A`}, {`id`: `b`, `name`: `B`}],"
                                    "`layout`: {`a`: {`x`: 0, `y`: 0}, `b`: {`x`: 900000, `y`: 9000}}");
        QVERIFY(!exportImage(chart, m_folder.filePath("vast.png")));
        QCOMPARE(QImage(m_folder.filePath("vast.png")).width(), 16'000);
    }

    void textInAnSvgStaysText() {
        const QString path = m_folder.filePath("a.svg");
        QVERIFY(!exportImage(chartOf("`states`: [{`name`: `<script>&`}, {`name`: `Стража`}]"), path));
        QVERIFY(QSvgRenderer(path).isValid());
        QXmlStreamReader xml(QByteArray::fromStdString(*readFile(path.toStdString())));
        QStringList texts;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text") {
                texts.append(xml.readElementText());
            }
        }
        QVERIFY(!xml.hasError());
        QCOMPARE(texts, (QStringList{"<script>&", "Стража"}));
    }

    void aPdfHasOnePageAndItsFont() {
        const QString path = m_folder.filePath("a.pdf");
        QVERIFY(!exportImage(example("raft").chart, path));
        const std::string bytes = *readFile(path.toStdString());
        QVERIFY(bytes.starts_with("%PDF-"));
        QVERIFY(bytes.find("/Count 1\n") != std::string::npos);
        QVERIFY(bytes.find("Inter") != std::string::npos);
    }

    void aModuleMakesAnEmptyPicture() {
        QVERIFY(!exportImage(chartOf("`states`: []"), m_folder.filePath("empty.png")));
        QVERIFY(!QImage(m_folder.filePath("empty.png")).isNull());
    }

    void aPictureReplacesAnEarlierOneButNotAnArtists() {
        QImage art(8, 8, QImage::Format_RGB32);
        art.fill(Qt::red);
        QVERIFY(art.save(m_folder.filePath("art.png")));
        QVERIFY(exportImage(example("raft").chart, m_folder.filePath("art.png")));
        QCOMPARE(QImage(m_folder.filePath("art.png")), art);
        for (const char* name : {"twice.png", "twice.svg", "twice.pdf"}) {
            const QString path = m_folder.filePath(name);
            QVERIFY(!exportImage(example("raft").chart, path));
            const std::string first = *readFile(path.toStdString());
            QVERIFY2(!exportImage(example("pickup").chart, path), name);
            QVERIFY(*readFile(path.toStdString()) != first);
        }
    }

    void failuresAreReported() {
        const Chart chart = example("pickup").chart;
        const std::optional<Error> unknown = exportImage(chart, m_folder.filePath("a.gif"));
        QVERIFY(unknown && unknown->message.find(".svg") != std::string::npos);
        QVERIFY(!QFile::exists(m_folder.filePath("a.gif")));
        QVERIFY(exportImage(chart, m_folder.filePath("missing/a.png")));
    }
};

STATEWICK_SUITE(ImageExportTest)
#include "image_export_test.moc"

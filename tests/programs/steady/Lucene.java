import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Builds an index in memory, and searches it. */
public class Lucene implements Callable<Object> {
    private final Random random = new Random();

    private String word() {
        return "w" + Integer.toString(random.nextInt(1 + random.nextInt(3000)), 26);
    }

    @Override
    public Object call() throws Exception {
        random.setSeed(1);
        ByteBuffersDirectory directory = new ByteBuffersDirectory();
        try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(new StandardAnalyzer()))) {
            for (int number = 0; number < 500; number++) {
                StringBuilder text = new StringBuilder();
                for (int count = 0; count < 50; count++) {
                    text.append(word()).append(' ');
                }
                Document document = new Document();
                document.add(new TextField("text", text.toString(), Field.Store.YES));
                writer.addDocument(document);
            }
        }
        try (DirectoryReader reader = DirectoryReader.open(directory)) {
            IndexSearcher searcher = new IndexSearcher(reader);
            QueryParser parser = new QueryParser("text", new StandardAnalyzer());
            long hits = 0;
            for (int count = 0; count < 100; count++) {
                String query = word() + " " + word() + "* \"" + word() + " " + word() + "\"~9";
                hits += searcher.search(parser.parse(query), 10).totalHits.value;
            }
            return hits;
        }
    }
}

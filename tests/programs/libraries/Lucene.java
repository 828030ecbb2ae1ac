package demo;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Builds an index with Lucene, and searches it. */
public class Lucene {
    public static void main(String[] args) throws Exception {
        Logger.getLogger("").setLevel(Level.SEVERE);
        var directory = new ByteBuffersDirectory();
        try (var writer = new IndexWriter(directory, new IndexWriterConfig(new StandardAnalyzer()))) {
            for (int number = 0; number < 300; number++) {
                var document = new Document();
                document.add(new TextField("text", "word" + number % 17 + " tea" + number % 5, Field.Store.YES));
                document.add(new NumericDocValuesField("number", -number));
                writer.addDocument(document);
                if (number == 150) {
                    writer.commit();
                }
            }
            writer.deleteDocuments(new Term("text", "word3"));
            writer.forceMerge(1);
        }
        var searcher = new IndexSearcher(DirectoryReader.open(directory));
        var order = new Sort(new SortField("number", SortField.Type.LONG));
        for (String text : new String[] {"word1*", "wort2~1 AND tea1", "\"word4 tea4\""}) {
            var found = searcher.search(new QueryParser("text", new StandardAnalyzer()).parse(text), 1, order);
            System.out.println("found " + searcher.storedFields().document(found.scoreDocs[0].doc).get("text"));
        }
    }
}

(require '[clojure.string :as string])
(println (into (sorted-map) (frequencies (map count (string/split "the quick brown fox" #" ")))))
